import { consume } from '#functions/middleware/worker.ts';
import { forgetDeletedComments } from '#functions/services/comments/forget.ts';
import { finishBatches } from '#functions/services/findings/add-findings.ts';
import { followPerson, followRename } from '#functions/services/people/units.ts';
import { finishFork } from '#functions/services/projects/fork.ts';
import { purgeProject } from '#functions/services/projects/purge.ts';
import { eraseRemainsOf } from '#functions/services/sources/erase-source.ts';
import { workers } from '#shared/contracts/workers.ts';

const projectWork = { findings: finishBatches, fork: finishFork, purge: purgeProject };

export const handler = consume(workers.resumeBatch, {
  work(host, message) {
    if (message.work === 'units') return followPerson(host, message.email);
    if (message.work === 'unit-name') return followRename(host, message);
    if (message.work === 'comments') return forgetDeletedComments(host, message.pid, message.since);
    if (message.work === 'source') return eraseRemainsOf(host, message.pid, message.root);
    return projectWork[message.work](host, message.pid);
  },
});
