import { Command } from 'commander';
import { countOf } from '#shared/domain/common/format.ts';
import { originOf, tokenOption, urlOption, waitUntil, withServer } from './remote.ts';

async function rebuildStats({ url, token }: { url: string; token: string }): Promise<void> {
  const { statsApi } = await import('#shared/contracts/stats.ts');
  const { error, recounted } = await withServer(originOf(url), token, async ({ call }) => {
    const started = await call(statsApi.rebuild);
    return waitUntil(
      started,
      async () => (await call(statsApi.lastRebuild)).rebuild ?? started,
      (rebuild) => Boolean(rebuild.finished ?? rebuild.error),
      'rebuilt the statistics',
    );
  });
  if (error) throw new Error(error);
  console.log(`Rebuilt the statistics from ${countOf(recounted, 'record')}`);
}

export const rebuildStatsCommand: Command = new Command('rebuild-stats')
  .description("Count a server's statistics again from its records. Takes an admin's token")
  .addOption(urlOption().makeOptionMandatory())
  .addOption(tokenOption().makeOptionMandatory())
  .action(rebuildStats);
