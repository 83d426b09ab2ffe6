import { z } from 'zod';
import { keysOf, rev } from '#shared/domain/common/fields.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { CodeDiff } from '#shared/domain/rounds/code-diff.ts';
import { type AddedChain, isAddress, isChain } from '#shared/domain/sources/chains.ts';
import type { SourceRef } from '#shared/domain/sources/source.ts';
import { parseSourceUrl } from '#shared/domain/sources/source-url.ts';

export const RECHECK_HOURS = 6;

export const verdicts = {
  identical: { label: 'Identical', color: 'green' },
  formatting: { label: 'Comments and formatting only', color: 'green' },
  inconclusive: { label: 'Inconclusive', color: 'gold' },
  different: { label: 'Different', color: 'red' },
} as const;
export type Verdict = keyof typeof verdicts;
const Verdict = z.enum(keysOf(verdicts));

/** What one deployed contract, function or constant is to the audit. The most urgent comes first. */
export const standings = {
  changed: { label: 'Changed', color: 'red' },
  unaudited: { label: 'Unaudited', color: 'red' },
  'out-of-scope': { label: 'Out of scope', color: 'gold' },
  formatting: verdicts.formatting,
  identical: verdicts.identical,
  library: { label: 'Known library', color: 'grey' },
} as const;
export type Standing = keyof typeof standings;
const Standing = z.enum(keysOf(standings));

const Place = z.object({ path: z.string(), line: z.int() });

export const DeployedPart = Place.extend({
  name: z.string(),
  kind: z.string(),
  standing: Standing,
  /** Its counterpart in the audited source. `source` is a root id. */
  audited: Place.extend({ source: z.string(), inScope: z.boolean() }).optional(),
  /** The release that has the same code. */
  library: z.string().optional(),
  note: z.string().optional(),
  diff: CodeDiff.optional(),
});
export type DeployedPart = z.infer<typeof DeployedPart>;

export const DeployedContract = z.object({
  address: z.string(),
  role: z.enum(['contract', 'proxy', 'implementation', 'library']),
  name: z.string().optional(),
  provider: z.string(),
  verdict: Verdict,
  parts: z.array(DeployedPart),
});
export type DeployedContract = z.infer<typeof DeployedContract>;

/** The code at an address and behind it, against one signed version. */
export const Comparison = z.object({
  contracts: z.array(DeployedContract),
  /** Contracts in scope that are at none of these addresses. */
  notDeployed: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type Comparison = z.infer<typeof Comparison>;

/** One of a project's deployments, as Assay last saw it. */
export const DeploymentCheck = z.object({
  pid: z.string(),
  id: z.string(),
  url: z.string(),
  status: z.enum(['queued', 'checking', 'done', 'failed']),
  /** Why it failed, or why it is queued again. */
  error: z.string().optional(),
  /** The version to compare with. Without one, the newest that is signed. */
  version: z.int().optional(),
  /** The last comparison. A failure leaves it standing, unless the code is known to have changed since. */
  outcome: z
    .object({
      verdict: Verdict,
      version: z.int(),
      counts: z.partialRecord(Standing, z.int()),
      warnings: z.int(),
      compared: z.int(),
    })
    .optional(),
  /** The addresses behind it, if it is a proxy. Absent until it has been read. */
  implementations: z.array(z.string()).optional(),
  /** Newest first. */
  upgrades: z.array(z.object({ from: z.array(z.string()), to: z.array(z.string()), seen: z.int() })),
  /** When it is checked again. */
  due: z.int().optional(),
  rev,
});
export type DeploymentCheck = z.infer<typeof DeploymentCheck>;

export const isUnderWay = ({ status }: DeploymentCheck) => status === 'queued' || status === 'checking';

export const worstOf = (all: Verdict[]): Verdict =>
  keysOf(verdicts).findLast((verdict) => all.includes(verdict)) ?? 'different';

/** The contract that an explorer's link names. Throws a `Refusal` for any other text. */
export function contractAt(url: string, addedChains: readonly AddedChain[] = []): SourceRef {
  if (isAddress(url.trim()))
    throw invalid(
      'An address alone names no network. Give its link, such as https://etherscan.io/address/0x…',
    );
  const source = parseSourceUrl(url, { addedChains, requireCommit: false });
  if (!isChain(source.platform)) throw invalid('This is a repository, and not a contract on an explorer');
  return source;
}

/** The same for every way of linking to one contract. */
export const deploymentId = ({ platform, repo, commit }: SourceRef) => `${platform}-${repo}-${commit}`;

/** Undefined for a deployment that is no contract on a known explorer. */
export function deploymentIdOf(url: string, addedChains?: readonly AddedChain[]): string | undefined {
  try {
    return deploymentId(contractAt(url, addedChains));
  } catch {
    return undefined;
  }
}
