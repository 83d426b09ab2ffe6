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
