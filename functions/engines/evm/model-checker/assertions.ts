import type { ContractDefinition, FunctionCall } from 'solidity-ast';
import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { locationOf } from '#functions/engines/solidity/findings.ts';
import { Hierarchy } from '#functions/engines/solidity/model/inheritance.ts';
import { Program } from '#functions/engines/solidity/model/program.ts';
import { descendantsOf, findAll, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { truncate } from '#shared/domain/common/format.ts';
import type { Location } from '#shared/domain/sources/location.ts';

export interface Assertion {
  file: string;
  /** In bytes. */
  offset: number;
  /** The function or modifier that it is in. */
  function: string;
  code: string;
  /** Its code, cut short, and numbered where a function repeats it. */
  name: string;
  location: Location;
}

/** A deployable contract that has asserts. */
export interface Target {
  artifact: Artifact;
  unit: CompilationUnit;
  /** Those in the client's files that its code can name. */
  assertions: Assertion[];
  /** Every one in the unit, libraries' too. */
  all: Pick<Assertion, 'file' | 'offset'>[];
}

const isAssert = (program: Program, { expression }: FunctionCall) =>
  expression.nodeType === 'Identifier' && expression.name === 'assert' && !program.declarationOf(expression);

/** A contract's bases, and the library functions and free functions that they use. */
function codeOf(program: Program, definition: ContractDefinition): Node[] {
  const reached = new Set<Node>(new Hierarchy(program, definition).bases);
  for (const node of reached)
    for (const inner of descendantsOf(node)) {
      const declaration = program.declarationOf(inner);
      if (declaration?.nodeType !== 'FunctionDefinition') continue;
      if ((program.enclosing('ContractDefinition', declaration)?.contractKind ?? 'library') === 'library')
        reached.add(declaration);
    }
  return [...reached];
}

export function targetsIn(unit: CompilationUnit, artifacts: Artifact[]): Target[] {
  if (!Object.values(unit.sources).some(({ content }) => content.includes('assert'))) return [];
  const program = new Program(unit);
  const placeOf = (call: FunctionCall) => ({
    file: program.fileOf(call).path,
    offset: Number.parseInt(call.src, 10),
  });
  const assertsIn = (definition: ContractDefinition) =>
    codeOf(program, definition)
      .flatMap((node) => findAll('FunctionCall', node))
      .filter((call) => isAssert(program, call));
  const all = [...new Set(program.allContracts.flatMap(assertsIn))].map(placeOf);

  return artifacts.flatMap((artifact) => {
    const definition = program.contracts.find(
      (contract) => contract.name === artifact.name && program.fileOf(contract).path === artifact.file,
    );
    const seen = new Map<string, number>();
    const calls = (definition ? assertsIn(definition) : []).filter((call) => program.fileOf(call).isTarget);
    const assertions = calls.map((call): Assertion => {
      const callable =
        program.enclosing('FunctionDefinition', call) ?? program.enclosing('ModifierDefinition', call);
      const scope = callable?.name || (callable && 'kind' in callable ? callable.kind : '');
      const code = program.code(call).replace(/\s+/g, ' ');
      const short = truncate(code, 200);
      const count = (seen.get(scope + short) ?? 0) + 1;
      seen.set(scope + short, count);
      const name = count > 1 ? `${short} #${count}` : short;
      return { ...placeOf(call), function: scope, code, name, location: locationOf(program, call) };
    });
    return assertions.length > 0 ? { artifact, unit, assertions, all } : [];
  });
}

/** The unit with every other assert turned into a `require`, so that whatever fails an assert fails this one. */
export function isolating({ unit, all }: Target, kept: Assertion): CompilationUnit {
  const sources = Object.entries(unit.sources).map(([name, source]) => {
    const others = all.filter(
      ({ file, offset }) => file === name && (file !== kept.file || offset !== kept.offset),
    );
    const bytes = others
      .toSorted((a, b) => b.offset - a.offset)
      .reduce(
        (text, { offset }) =>
          Buffer.concat([
            text.subarray(0, offset),
            Buffer.from('require'),
            text.subarray(offset + 'assert'.length),
          ]),
        Buffer.from(source.content),
      );
    return [name, { ...source, content: bytes.toString() }] as const;
  });
  return { ...unit, sources: Object.fromEntries(sources) };
}
