import { splitFile } from '#shared/domain/sources/location.ts';
import type { ReportedProof } from './fv-result.ts';
import type { ModelCheckerResult } from './proof.ts';

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

const rowKey = (result: ModelCheckerResult) => JSON.stringify([result.function, result.property]);

/**
 * Results by contract. Two contracts may share a name, which shows as one property judged twice. Their results
 * are then told apart by file.
 */
function columnsOf<Result extends ModelCheckerResult>(results: readonly Result[]) {
  return grouped(results, ({ contract }) => contract).flatMap((named) => {
    if (new Set(named.map(rowKey)).size === named.length) return { label: named[0].contract, results: named };
    return grouped(named, ({ location }) => location?.file ?? '').map((own) => {
      const { contract, location } = own[0];
      return { label: location ? `${contract} (${splitFile(location.file).path})` : contract, results: own };
    });
  });
}

/** Contracts across, properties down. A cell is empty where a contract has no such property. */
export function matrixOf<Result extends ModelCheckerResult>(results: readonly Result[]) {
  const columns = columnsOf(results);
  const byRow = columns.map((column) => new Map(column.results.map((result) => [rowKey(result), result])));
  const rows = grouped(results, (result) => result.function)
    .flatMap((ofFunction) => grouped(ofFunction, rowKey))
    .map(([first]) => ({ key: rowKey(first), first, cells: byRow.map((cells) => cells.get(rowKey(first))) }));
  return { columns, rows };
}

/** What a report says under a property's name. Another prover's may have neither part. */
export const captionOf = ({ statement, function: name }: ModelCheckerResult) =>
  statement ?? (name && `In ${name}`);

export const proofIntroduction =
  'Each property below was put to a solver. “Valid” means proved for every input, under the assumptions at the end. “Invalid” comes with a counterexample. “Inconclusive” means neither proved nor refuted, and “inapplicable” that what the property describes never happens.';

const CONTRACTS_PER_TABLE = 4;

/** What a report's appendix says, for the screen and the files alike. */
export function proofAppendix(proofs: readonly ReportedProof[]) {
  const contracts = columnsOf(proofs);
  const alike = (wanted: (proof: ReportedProof) => boolean) =>
    contracts.flatMap(({ label, results }) =>
      grouped(results.filter(wanted), ({ verdict, reason, note, comment, property, statement }) =>
        // An assert has no statement but its own code, and fails for reasons of its own.
        JSON.stringify([reason, note, verdict === 'invalid' || comment, statement ? '' : property]),
      ).map((group) => ({ contract: label, group, properties: group.map(({ property }) => property) })),
    );
  const stepsOf = ({ counterexample }: ReportedProof) => counterexample?.steps.length ?? Infinity;
  const tables = Array.from({ length: Math.ceil(contracts.length / CONTRACTS_PER_TABLE) }, (_, index) =>
    contracts.slice(index * CONTRACTS_PER_TABLE, (index + 1) * CONTRACTS_PER_TABLE),
  );
  return {
    contracts,
    /** Properties that fail for one reason share the shortest of their counterexamples. */
    failures: alike(({ verdict }) => verdict === 'invalid')
      .map(({ group, ...rest }) => ({
        ...rest,
        shown: {
          ...group.reduce((best, each) => (stepsOf(each) < stepsOf(best) ? each : best)),
          comment: [...new Set(group.flatMap(({ comment }) => comment || []))].join('\n'),
        },
      }))
      .sort((a, b) => Number(a.shown.violation === 'surprise') - Number(b.shown.violation === 'surprise')),
    remarks: alike(
      ({ verdict, note, comment }) =>
        verdict === 'inconclusive' || (verdict !== 'invalid' && Boolean(note || comment)),
    ).map(({ group: [{ reason, note, comment }], ...rest }) => ({
      ...rest,
      text: [reason, note, comment].filter(Boolean).join(' '),
    })),
    matrices: tables.map((columns) => matrixOf(columns.flatMap(({ results }) => results))),
    assumptions: [...new Set(proofs.flatMap(({ assumptions = [] }) => assumptions))].map((text) => {
      const users = contracts.filter(({ results }) =>
        results.some(({ assumptions }) => assumptions?.includes(text)),
      );
      return users.length < contracts.length
        ? `${users.map(({ label }) => label).join(', ')}: ${text}`
        : text;
    }),
  };
}
