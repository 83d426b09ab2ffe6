import { verifyDependencies } from '#functions/services/tasks/verify-dependencies.ts';
import { closeLog } from '#functions/store/task-output.ts';
import type { CheckHooks } from './hooks.ts';

export const hooks: CheckHooks = {
  async complete(host, task, output) {
    const key = await host.secrets.get('sources', 'ETHERSCAN_KEY');
    const lines: string[] = [];
    const log = (line: string) => void lines.push(line);
    const completed = await verifyDependencies(output, { outside: host.outside, key, env: task.env, log });
    await closeLog(host, task, lines);
    return completed;
  },
};
