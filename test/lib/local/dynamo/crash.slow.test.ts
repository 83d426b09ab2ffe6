import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { startDynamo } from '#lib/local/dynamo/index.ts';
import { scratchFolder, startScript } from '#test/lib/local/scratch.ts';
import { itemsOf } from './items.ts';

const KILLS = 20;

it('loses no acknowledged write, tears no transaction and leaves no stale index row when killed', async ({
  annotate,
}) => {
  const folder = await scratchFolder();
  const acknowledged = { left: [], right: [] };

  for (let round = 0; round < KILLS; round++) {
    const writer = startScript(new URL('writer.ts', import.meta.url), folder, String(round));
    let seen = 0;
    let killed: Promise<void>;
    for await (const line of writer.lines) {
      const [lane, stamp] = line.split(' ');
      acknowledged[lane].push(stamp);
      // A different delay each round lands the kill in a different part of a write.
      if (++seen === 50) killed = setTimeout(round * 7).then(writer.kill);
    }
    expect(seen).toBeGreaterThanOrEqual(50);
    await killed;

    const { client, close } = await startDynamo({ folder, stage: 'dev' });
    for (const [lane, stamps] of Object.entries(acknowledged)) {
      const log = (await itemsOf(client, `log/${lane}`)).map(({ sk }) => sk.S);
      expect(stamps.filter((stamp) => !log.includes(stamp))).toEqual([]);
      const heads = await itemsOf(client, `heads/${lane}`);
      expect(heads.map(({ gsi1sk }) => gsi1sk.S)).toEqual(Array(3).fill(log.at(-1)));
      expect(await itemsOf(client, lane, { IndexName: 'gsi1' })).toEqual(heads);
      expect(await itemsOf(client, lane, { IndexName: 'gsi2' })).toEqual(heads);
    }
    await close();
  }
  await annotate(`${Object.values(acknowledged).flat().length} acknowledged transactions`);
});
