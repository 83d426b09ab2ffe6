import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { taskLog } from '#functions/runner/task-log.ts';
import { LOG_LIMITS, runnerApi } from '#shared/contracts/runner.ts';

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => vi.useRealTimers());

function recordedLog() {
  const batches = [];
  return { batches, log: taskLog(async (batch) => batches.push(runnerApi.logs.body.parse(batch))) };
}

it('sends what was written each second, and the rest on closing', async () => {
  const { batches, log } = recordedLog();
  log.write('one\ntwo');
  await vi.advanceTimersByTimeAsync(3000);
  log.write('three');
  await log.close();
  expect(batches).toEqual([
    { sequence: 0, lines: ['one', 'two'] },
    { sequence: 1, lines: ['three'] },
  ]);
});

it('keeps a flood within the limits, and says that it was cut', async () => {
  const { batches, log } = recordedLog();
  log.write('x'.repeat(LOG_LIMITS.lineLength * 2));
  log.write('line\n'.repeat(100_000));
  await log.close();
  expect(batches.at(-1).lines.at(-1)).toContain('The log is too long');
});
