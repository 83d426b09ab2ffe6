import { etherscanAccess } from '#functions/services/sources/fetching/explorers.ts';
import { verifyDependencies } from '#functions/services/tasks/verify-dependencies.ts';
import { closeLog } from '#functions/store/task-output.ts';
import type { CheckHooks } from './hooks.ts';

export const hooks: CheckHooks = {
  async complete(host, task, output) {
    const access = await etherscanAccess(host);
    const lines: string[] = [];
    const log = (line: string) => void lines.push(line);
    const completed = await verifyDependencies(output, {
      ...access,
      outside: host.outside,
      env: task.env,
      log,
    });
    await closeLog(host, task, lines);
    return completed;
  },
};
