import type { Host } from '#functions/integrations/host.ts';
import { compartments } from '#shared/contracts/resources.ts';
import type { Write } from './commit.ts';
import { getRow } from './reads.ts';
import type { Row } from './rows.ts';

// A backup of a busy stage holds saves back while it reads the tables. It is a fence round the whole firm, which no
// pid can clash with. Writers only look at it now and then, so the backup checks for itself that nothing moved.

const { table, prefix } = compartments.fences;
const key = { pk: `${prefix}*`, sk: 'pause' };

/** How long a process goes by what it last saw. */
export const PAUSE_LAG_MS = 2_000;

/** It ends by itself, in case the backup dies. */
export const pauseUntil = (time: number): Write => ({
  table,
  put: { key, indexes: {}, rev: time, json: '{}' },
});

export const endPause: Write = { table, delete: key };

export const isPauseRow = ({ pk }: Row) => pk?.S === key.pk;

let seen = { at: 0, until: 0 };

export async function isPaused(host: Host): Promise<boolean> {
  if (!host.backedUpLive) return false;
  if (Math.abs(Date.now() - seen.at) >= PAUSE_LAG_MS)
    seen = { at: Date.now(), until: Number((await getRow(host, table, key))?.rev?.N ?? 0) };
  return seen.until > Date.now();
}
