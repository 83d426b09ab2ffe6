import type { DynamoDBStreamEvent } from 'aws-lambda';
import { react } from '#functions/middleware/worker.ts';
import { tell } from '#functions/services/live/watchers.ts';
import { subjectOfKey } from '#functions/store/live.ts';
import { findRun } from '#functions/store/tasks.ts';
import { type Topic, topicOf } from '#shared/contracts/live.ts';

/** Past this many, a browser does better to read the whole list again. */
const MAX_FIDS = 20;

/** Tells open screens which of their rows have changed. They read the new values as they read any. */
export const handler = react(async (host, event) => {
  const changes = new Map<string, { topic: Topic; fid?: string }[]>();
  for (const { eventSourceARN = '', dynamodb } of (event as DynamoDBStreamEvent).Records) {
    const table = eventSourceARN.split('/')[1]?.slice(0, -`-${host.stage}`.length) ?? '';
    const key = { pk: dynamodb?.Keys?.pk?.S ?? '', sk: dynamodb?.Keys?.sk?.S ?? '' };
    const topic = topicOf(table, key.sk);
    const { tid, fid, ...owner } = subjectOfKey(key);
    const pid = tid ? (await findRun(host, tid))?.pid : owner.pid;
    if (topic && pid) changes.set(pid, [...(changes.get(pid) ?? []), { topic, fid }]);
  }

  for (const [pid, rows] of changes) {
    const fids = [...new Set(rows.filter(({ topic }) => topic === 'findings').map(({ fid }) => fid))];
    await tell(host, pid, {
      type: 'changed',
      topics: [...new Set(rows.map(({ topic }) => topic))],
      ...(fids.length <= MAX_FIDS && fids.every((fid) => fid !== undefined) && { fids }),
    });
  }
});
