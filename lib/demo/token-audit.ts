import { projectApi } from '#shared/contracts/project.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { weeks } from './calendar.ts';
import { addressOf, type Staff } from './people.ts';
import { uploadCode } from './upload.ts';

/** A token whose verification is under way. The check finds that a transfer to oneself creates tokens. */
export async function seedTokenAudit(as: Staff): Promise<void> {
  const { pid } = await as.bd.call(projectApi.create, {
    body: {
      name: 'Tide Token',
      abbreviation: 'TIDE',
      client: 'Harbor Labs',
      description: "Harbor's governance token, to be verified against ERC-20 before it is listed.",
      platform: ['ethereum'],
      language: ['Solidity'],
      methodology: ['Formal Verification', 'Manual Review'],
      schedule: weeks(1),
      days: 2,
      assignees: [addressOf('auditor')],
      reviewer: [addressOf('reviewer')],
      bd: [addressOf('bd')],
    },
  });
  await uploadCode(as.auditor, pid, 'tide-token', ['token']);
  await as.auditor.call(taskApi.schedule, {
    body: { pid, taskRequests: [{ checkId: 'erc20-conformance' }, { checkId: 'autotest' }] },
  });
}
