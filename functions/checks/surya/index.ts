import type { Check } from '#functions/checks/check.ts';
import { type Graph, pagesOf, painter } from '#functions/engines/solidity/drawing.ts';
import { Hierarchy } from '#functions/engines/solidity/model/inheritance.ts';
import { Program } from '#functions/engines/solidity/model/program.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { Diagram } from '#shared/domain/tasks/check-result.ts';
import { callGraphOf, callLegend } from './calls.ts';
import { inheritanceGraphOf, inheritanceLegend } from './inheritance.ts';

/** About as many boxes as can be read on one screen. */
const PAGE = 40;

/** An inheritance graph of the source, and a call graph for each contract and library that nothing inherits. */
export const surya: Check = async ({ compilation, log }) => {
  const { units } = await compilation('with partial units');
  const programs = units.map((unit) => new Program(unit));
  const paint = await painter();

  const draw = (
    title: string,
    { graph, roots }: { graph: Graph; roots: string[] },
    options: Parameters<typeof paint>[1],
  ) =>
    pagesOf(graph, roots, PAGE).map((page, index, { length }) => ({
      title: length > 1 ? `${title} (${index + 1} of ${length})` : title,
      svg: paint(page, options),
    }));

  const diagrams: Diagram[] = draw('Inheritance', inheritanceGraphOf(programs), {
    legend: inheritanceLegend,
  });
  const callGraphs = programs.flatMap((program) => {
    const inherited = new Set(program.contracts.flatMap((each) => each.linearizedBaseContracts.slice(1)));
    return program.contracts
      .filter(({ id, contractKind }) => contractKind !== 'interface' && !inherited.has(id))
      .map((definition) => ({ definition, program, ...callGraphOf(new Hierarchy(program, definition)) }));
  });
  const isLibrary = ({ definition }: (typeof callGraphs)[number]) =>
    Number(definition.contractKind === 'library');
  callGraphs.sort((a, b) => isLibrary(a) - isLibrary(b) || b.graph.size - a.graph.size);
  for (const calls of callGraphs) {
    const { definition, program, graph } = calls;
    if (isLibrary(calls) && [...graph.values()].every(({ arrows }) => arrows.size === 0)) continue;
    const file = program.fileOf(definition).path;
    for (const diagram of draw(`Calls in ${definition.name}`, calls, { legend: callLegend }))
      diagrams.push({ ...diagram, file });
  }
  log(`Drew ${countOf(diagrams.length, 'diagram')}`);
  const warnings = diagrams.length === 0 ? [{ reason: 'The source has no contract to draw.' }] : [];
  return { findings: [], diagrams, warnings };
};
