export const tables = [
  'projects',
  'projects-findings',
  'projects-fv-results',
  'projects-reports',
  'projects-changelogs',
  'quotes',
  'clients',
  'tasks',
  'comments',
  'auth',
  'sources',
  'sources-dlq',
  'chat-notification',
  'stats',
  'stats-deals',
  'stats-users',
] as const;
export type Table = (typeof tables)[number];

export const DEFAULT_STAGE = 'dev';

export const tableName = (table: Table, stage: string) => `${table}-${stage}`;

/**
 * Every table has the same string keys and the same two indexes, which project all attributes. An index
 * is sparse, so it costs nothing until rows carry its keys, and none has to be added to a live table.
 */
export const tableKey = { partition: 'pk', sort: 'sk' } as const;
export const tableIndexes = {
  gsi1: { partition: 'gsi1pk', sort: 'gsi1sk' },
  gsi2: { partition: 'gsi2pk', sort: 'gsi2sk' },
} as const;
export type TableIndex = keyof typeof tableIndexes;

/** `overflow` holds records too large for a row, under `{table}/`. It is granted along with each table. */
export const buckets = ['uploads', 'sources', 'results', 'reports', 'overflow'] as const;
export type Bucket = (typeof buckets)[number];

/** The table that holds the outbox. */
export const OUTBOX: Table = 'chat-notification';

/** Rows that most functions need. They are granted by how their keys start, without the rest of their table. */
export const compartments = {
  fences: { table: 'projects', prefix: 'fence#' },
  receipts: { table: OUTBOX, prefix: 'receipt#' },
} satisfies Record<string, { table: Table; prefix: string }>;

/** Secrets are granted by the group. `sources` holds the tokens of code hosts and explorers, and `chat` Slack's. */
export const secretGroups = ['chat', 'portal', 'sources', 'sign-in', 'operator'] as const;
export type SecretGroup = (typeof secretGroups)[number];

/** A secret's name in Secrets Manager. */
export const secretId = (stage: string, group: SecretGroup, name: string) =>
  `assay-${stage}/${group}/${name}`;

/** Encrypts the tokens that people bring. Each host makes its own. */
export const SEALING_KEY = 'SEALING_KEY';

/** Tells an operator's commands the names that CloudFormation gave the buckets, and who the first admin is. */
export const RESOURCE_NAMES = 'RESOURCE_NAMES';
