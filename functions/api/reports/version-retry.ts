import { handle } from '#functions/middleware/endpoint.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { getVersion, versions } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { renderedFormats } from '#shared/domain/reports/report.ts';

export const handler = handle(versionApi.retry, ({ host, params }) =>
  retrying(async () => {
    const header = await getVersion(host, params.pid, params.version);
    const failed = renderedFormats.filter((format) => header[format] === 'failed');
    if (failed.length === 0) return header;

    const again = { ...header, rev: header.rev + 1 };
    for (const format of failed) {
      again[format] = 'rendering';
      again[`${format}Error`] = undefined;
    }
    await commit(host, [
      versions.save(again),
      enqueue('reports', { pid: header.pid, version: header.version }),
    ]);
    return again;
  }),
);
