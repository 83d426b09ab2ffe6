import { z } from 'zod';
import {
  isRecord,
  keysOf,
  line,
  oneOf,
  withLegacyNames,
  withoutNulls,
} from '#shared/domain/common/fields.ts';
import { shortId, truncate } from '#shared/domain/common/format.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { isFullCommit, placeOf, repositoryId } from './repository.ts';

export const platforms = {
  github: { label: 'GitHub', kind: 'repository' },
  gitlab: { label: 'GitLab', kind: 'repository' },
  eth: { label: 'Ethereum', kind: 'chain' },
  bsc: { label: 'BSC', kind: 'chain' },
  heco: { label: 'HECO', kind: 'chain' },
  polygon: { label: 'Polygon', kind: 'chain' },
  arbitrum: { label: 'Arbitrum', kind: 'chain' },
  optimism: { label: 'Optimism', kind: 'chain' },
  avax: { label: 'Avalanche', kind: 'chain' },
  ftm: { label: 'Fantom', kind: 'chain' },
  /** A chain from the firm's settings, whose network is its chain id. */
  evm: { label: 'EVM chain', kind: 'chain' },
  upload: { label: 'Upload', kind: 'upload' },
} as const;
export type Platform = keyof typeof platforms;

const spelt = oneOf(keysOf(platforms), { binance: 'bsc', huobi: 'heco', avalanche: 'avax', fantom: 'ftm' });

export const Platform = z.preprocess((value, context) => {
  if (typeof value !== 'string') return value;
  if (/^eth/i.test(value)) return 'eth';
  if (!spelt.safeParse(value).success) context.addIssue(`Unsupported platform "${truncate(value)}"`);
  return value;
}, spelt);

/**
 * Where code lives. For a chain, `repo` is the network and `commit` the address, and `owner` is empty or the
 * edition, such as `v2` for a proxy that was fetched again after an upgrade. For an upload, `owner`
 * is the project, `repo` the name and `commit` the SHA-256 of the uploaded file.
 */
export interface SourceRef {
  platform: Platform;
  owner: string;
  repo: string;
  commit: string;
  prefix: string;
}

const tidyPath = (path: string) =>
  path
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .join('/');

/** A chain has no owner, but the id keeps its place so that every id splits the same way. */
const NO_OWNER = '-';
const EDITION = /^v[1-9]\d{0,5}$/;

/** The canonical id: `$/platform/owner/repo/commit/prefix`. */
export const sidOf = ({ platform, owner, repo, commit, prefix }: SourceRef) =>
  tidyPath(['$', platform, owner || NO_OWNER, repo, commit, prefix].join('/'));

/** The id without its prefix. It names the stored snapshot, and starts every location's `file`. */
export const rootOf = (source: SourceRef) => sidOf({ ...source, prefix: '' });

/** One spelling for each snapshot: a chain has no owner but its edition, and networks, addresses and SHAs are in lower case. */
function inOneSpelling<S extends SourceRef>(source: S): S {
  const commit = source.commit.toLowerCase();
  if (platforms[source.platform].kind === 'chain')
    return {
      ...source,
      owner: EDITION.test(source.owner) ? source.owner : '',
      repo: source.repo.toLowerCase(),
      commit,
    };
  return isFullCommit(commit) ? { ...source, commit } : source;
}

/** Code hosts ignore letter case in a repository's name. Ids keep it, so two can name one snapshot. */
export const isSameSnapshot = (a: SourceRef, b: SourceRef) =>
  a.commit === b.commit && repositoryId(a) === repositoryId(b);

/** `source` under the name that `known` has for its snapshot, if it has one. */
export function namedAsIn<S extends SourceRef>(known: readonly SourceRef[], source: S): S {
  const twins = known.filter((one) => isSameSnapshot(one, source));
  const { owner, repo } = twins.find((twin) => rootOf(twin) === rootOf(source)) ?? twins[0] ?? source;
  const named = { ...source, owner, repo };
  return 'sid' in source ? { ...named, sid: sidOf(named) } : named;
}

/** As `namedAsIn`, for the id of a source or a file. A bare path stays as it is. */
export function speltAsIn(known: readonly SourceRef[], id: string): string {
  const source = id.startsWith('$/') && parseSid(id);
  return source ? sidOf(namedAsIn(known, source)) : id;
}

/** Reads a source id, or a location's `file`, whose path comes back as `prefix`. */
export function parseSid(sid: string): SourceRef | undefined {
  const parts = tidyPath(sid).split('/');
  const [name, ...rest] = parts[0] === '$' ? parts.slice(1) : ['github', ...parts];
  const platform = Platform.safeParse(name).data;
  if (!platform) return undefined;
  // An id that a client joined from a contract's fields has nothing in the owner's place.
  const lacksOwner = platforms[platform].kind === 'chain' && /^0x/i.test(rest[1] ?? '');
  const [owner, repo, commit, ...path] = lacksOwner ? [NO_OWNER, ...rest] : rest;
  if (!owner || !repo || !commit) return undefined;
  return inOneSpelling({
    platform,
    owner: owner === NO_OWNER ? '' : owner,
    repo,
    commit,
    prefix: path.join('/'),
  });
}

/** As `parseSid`, where anything else is refused. */
export function knownSource(sid: string): SourceRef {
  const source = parseSid(sid);
  if (!source) throw invalid('source: Not a source id, such as $/github/owner/repo/commit');
  return source;
}

const segment = line(200).regex(/^[^/]*$/, 'Must not contain "/"');

const sourceShape = z.object({
  platform: Platform,
  owner: segment,
  repo: segment.min(1, 'Missing owner/repo/commit'),
  commit: segment.min(1, 'Missing owner/repo/commit'),
  prefix: line(500),
  sid: z.string(),
  selected: z.boolean(),
  folder: line(500).optional(),
  file: line(500).optional(),
  url: line(2000).optional(),
  description: line(2000).optional(),
});
export type Source = z.infer<typeof sourceShape>;

function fillSource(value: unknown): unknown {
  const given = typeof value === 'string' ? { sid: value } : withoutNulls(value);
  if (!isRecord(given)) return given;
  const fromId = typeof given.sid === 'string' ? parseSid(given.sid) : undefined;
  const platform = Platform.safeParse(given.platform ?? fromId?.platform).data ?? 'github';
  const blank = { owner: '', repo: '', commit: '', prefix: given.folder ?? '', sid: '', selected: false };
  const filled = { ...blank, ...fromId, ...given };
  const network = platforms[platform].kind === 'chain' ? 'mainnet' : '';
  return { ...filled, platform: filled.platform || platform, repo: filled.repo || network };
}

const hasOwner = ({ platform, owner }: Source) => owner !== '' || platforms[platform].kind === 'chain';

function canonical(source: Source): Source {
  const ref = inOneSpelling({ ...source, prefix: tidyPath(source.prefix) });
  return { ...ref, sid: sidOf(ref) };
}

/** A source on a project. A bare id and every legacy form are accepted. */
export const Source = withLegacyNames(
  { org: 'platform', network: 'repo', address: 'commit' },
  z.preprocess(
    fillSource,
    sourceShape
      .refine(hasOwner, { path: ['owner'], error: 'Missing owner/repo/commit' })
      .overwrite(canonical),
  ),
);

const SourceLink = sourceShape
  .pick({ platform: true, selected: true, description: true })
  .partial()
  .extend({ url: line(2000) });

/** A scheme, or a host's name. An id starts with `$` or a GitHub owner, which has no dot. */
const STARTS_AS_URL = /^[^/]*[.:]/;

const isLink = (value: unknown) =>
  isRecord(value) && 'url' in value && !(value.sid || value.commit || value.address);

/** A source as a request may give it: whole, or only by its URL, which the server then reads. */
export const SourceInput = z
  .unknown()
  .transform((value, context): Source | z.infer<typeof SourceLink> => {
    const given =
      typeof value === 'string' && STARTS_AS_URL.test(value) ? { url: value } : withoutNulls(value);
    // A union would complain of both forms, where only one was meant.
    const { data, error } = isLink(given) ? SourceLink.safeParse(given) : Source.safeParse(given);
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return data ?? z.NEVER;
  })
  .describe('A source, its id, or {url}.');
export type SourceInput = z.infer<typeof SourceInput>;

/** The source that an upload becomes. Its id travels in URLs, so the name keeps only what is safe there. */
export function uploadedSource(pid: string, fileName: string, sha256: string): Source {
  const safe = [...fileName.normalize().replace(/[^\p{L}\p{N}._-]+/gu, '-')].slice(-80).join('');
  const ref: SourceRef = {
    platform: 'upload',
    owner: pid,
    repo: safe.replace(/^\.+/, '') || 'upload',
    commit: sha256,
    prefix: '',
  };
  return { ...ref, sid: sidOf(ref), selected: true };
}

/** Drops repeats, and selects the last source when none is selected. */
export function withSelection(sources: readonly Source[]): Source[] {
  const distinct = [...new Map(sources.map((source) => [source.sid, source])).values()];
  if (distinct.some((source) => source.selected)) return distinct;
  return distinct.map((source, index) => ({ ...source, selected: index === distinct.length - 1 }));
}

export const selectedSources = (sources: readonly Source[]) => sources.filter((source) => source.selected);

/** The sources with `source` selected, in place of those whose ids it `replaces`. The others stay as they are. */
export function withSelected(
  sources: readonly Source[],
  source: Source,
  replaces: readonly string[],
): Source[] {
  const others = sources
    .filter(({ sid }) => sid !== source.sid)
    .map((other) => ({ ...other, selected: other.selected && !replaces.includes(other.sid) }));
  // The oldest make room. The project still holds them, so their findings keep their code.
  const excess = Math.max(others.length + 1 - limits.sourcesPerProject, 0);
  const dropped = others.filter(({ selected }) => !selected).slice(0, excess);
  if (dropped.length < excess) throw invalid(`The limit is ${limits.sourcesPerProject} selected sources`);
  return [...others.filter((other) => !dropped.includes(other)), { ...source, selected: true }];
}

/** The selected sources that are plainly other versions of `source`: its repository's folder, its address or its file's name. */
export const earlierVersionsOf = (source: Source, sources: readonly Source[]) => {
  const nameOf = ({ platform, owner, repo, commit, prefix }: Source) =>
    [platform, repo, platforms[platform].kind === 'chain' ? commit : owner, prefix].join('/').toLowerCase();
  return selectedSources(sources).filter((other) => nameOf(other) === nameOf(source));
};

/** Whether a path from the snapshot's root lies in the folder that `prefix` names. */
export const isUnder = (prefix: string, path: string) =>
  prefix === '' || path === prefix || path.startsWith(`${prefix}/`);

export function sourceLabel({ platform, owner, repo, commit }: SourceRef): string {
  const { kind, label } = platforms[platform];
  if (kind === 'chain')
    return `${platform === 'evm' ? `Chain ${repo}` : label} ${commit}${owner && ` (${owner})`}`;
  return `${kind === 'upload' ? repo : placeOf({ platform, owner, repo }).path} @ ${shortId(commit)}`;
}
