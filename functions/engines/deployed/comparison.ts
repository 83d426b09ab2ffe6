import { codeOf } from '#functions/engines/compare/code.ts';
import { diffOf, type Excerpt, isChanged, rowsOf } from '#functions/engines/compare/diff.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { messageOf, tooLarge } from '#shared/domain/common/refusal.ts';
import {
  type Comparison,
  type DeployedContract,
  type DeploymentCheck,
  type Standing,
  standings,
  worstOf,
} from '#shared/domain/deployed/deployed.ts';
import type { CodeDiff, DiffRow } from '#shared/domain/rounds/code-diff.ts';
import {
  type AuditedPart,
  type Deployed,
  doubtsAbout,
  type Match,
  matchParts,
  uncovered,
  verdictOf,
} from './compare.ts';
import { type Part, partsOf } from './parts.ts';

/** Together these keep a comparison inside one response. */
const MAX_PARTS = 5000;
const MAX_DIFF_ROWS = 4000;
const MAX_ROWS_EACH = 600;

export interface Contract extends Omit<Deployed, 'parts'> {
  provider: string;
  files: [path: string, content: string][];
}

export type Libraries = () => Promise<{ prints: ReadonlyMap<string, string>; warnings: string[] }>;

function excerptOf({ path, line, text }: Part): Excerpt {
  const code = codeOf({ path, text: '\n'.repeat(line - 1) + text });
  return { code, statements: code.statements, start: line, end: code.lines.length };
}

function byText({ before, after }: DiffRow): DiffRow {
  const changed = before?.text !== after?.text;
  return { before: before && { ...before, changed }, after: after && { ...after, changed } };
}

function diffIn({ part, audited }: Match, maxRows: number): CodeDiff {
  const rows = rowsOf(audited && excerptOf(audited), excerptOf(part));
  // The diff overlooks more than the verdict does. Where it sees nothing, the lines are shown as they are.
  const diff = diffOf(rows.some(isChanged) ? rows : rows.map(byText), isChanged, maxRows);
  return { ...diff, beforePath: audited?.path, afterPath: part.path };
}

/** Compares the verified code at some addresses with the audited source. `libraries` is called only if needed. */
export async function compare(
  contracts: Contract[],
  source: AuditedPart[],
  libraries: Libraries,
): Promise<Comparison> {
  const warnings: string[] = [];
  let known: Promise<ReadonlyMap<string, string>> | undefined;
  async function libraryOf(print: string) {
    known ??= libraries()
      .catch((error: unknown) => ({ prints: new Map<string, string>(), warnings: [messageOf(error)] }))
      .then((loaded) => {
        warnings.push(...loaded.warnings);
        return loaded.prints;
      });
    return (await known).get(print);
  }

  const order = keysOf(standings);
  const seen = new Set<string>();
  const compared: DeployedContract[] = [];
  let [partsLeft, rowsLeft] = [MAX_PARTS, MAX_DIFF_ROWS];
  // From the back, so that the code behind a proxy has the first claim to the diffs.
  for (const contract of contracts.toReversed()) {
    const deployed = { ...contract, parts: contract.files.flatMap(([path, text]) => partsOf(path, text)) };
    partsLeft -= deployed.parts.length;
    if (partsLeft < 0) throw tooLarge(`The deployed code has more than ${MAX_PARTS} declarations`);
    const matches = await matchParts(deployed, source, libraryOf);
    matches.sort((a, b) => order.indexOf(a.standing) - order.indexOf(b.standing));

    const parts = matches.map((match) => {
      const { part, audited, ...rest } = match;
      const hasDiff = ['changed', 'unaudited', 'formatting'].includes(match.standing);
      const diff = hasDiff ? diffIn(match, Math.min(rowsLeft, MAX_ROWS_EACH)) : undefined;
      rowsLeft -= diff?.hunks.flat().length ?? 0;
      if (audited?.inScope) seen.add(audited.name);
      const { name, kind, path, line } = part;
      const origin = audited && {
        source: audited.source,
        path: audited.path,
        line: audited.line,
        inScope: audited.inScope,
      };
      return { ...rest, name, kind, path, line, audited: origin, diff };
    });
    const { address, name, provider, isProxy, isLibrary } = contract;
    const behind = isLibrary ? 'library' : 'implementation';
    const role = isProxy ? 'proxy' : contract === contracts[0] ? 'contract' : behind;
    compared.unshift({ address, role, name, provider, verdict: verdictOf(deployed, matches), parts });
    warnings.push(...[uncovered(deployed, matches) ?? [], doubtsAbout(deployed, matches)].flat());
  }
  const absent = source.filter(
    ({ inScope, kind, name }) => inScope && kind === 'contract' && !seen.has(name),
  );
  return { contracts: compared, notDeployed: [...new Set(absent.map(({ name }) => name))], warnings };
}

/** What lists and notices say of a comparison. */
export function outcomeOf({ contracts, warnings }: Comparison, version: number): DeploymentCheck['outcome'] {
  const counts: Partial<Record<Standing, number>> = {};
  for (const { standing } of contracts.flatMap(({ parts }) => parts))
    counts[standing] = (counts[standing] ?? 0) + 1;
  const verdict = worstOf(contracts.map((contract) => contract.verdict));
  return { verdict, version, counts, warnings: warnings.length, compared: Date.now() };
}
