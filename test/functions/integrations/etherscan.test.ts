import { expect, it, onTestFinished, vi } from 'vitest';
import { isContract } from '#functions/integrations/explorers/etherscan.ts';
import { etherscanStandIn } from '#test/support/stand-ins/explorers.ts';

const waits = vi.hoisted(() => []);
vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => void waits.push(ms) }));

it("keeps to the free plan's three calls a second unless told otherwise", async () => {
  const etherscan = await etherscanStandIn('key');
  onTestFinished(etherscan.close);
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const explorers = {
    outside: { ASSAY_ETHERSCAN_API: `${etherscan.origin}/v2/api` },
    key: 'key',
    chainId: 1,
  };
  const calls = [1, 2, 3, 4].map(() => isContract(explorers, `0x${'a'.repeat(40)}`));
  clock.mockRestore();
  await Promise.all(calls);
  expect(waits.map((ms) => ms > 1000)).toEqual([false, false, false, true]);
});
