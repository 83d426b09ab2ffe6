import { handle } from '#functions/middleware/endpoint.ts';
import { getVersion, versionKey } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { conflict } from '#shared/domain/refusal.ts';

const contentTypes = { pdf: 'application/pdf', json: 'application/json' };

export const handler = handle(versionApi.export, async ({ host, params, query: { format = 'pdf' } }) => {
  const version = await getVersion(host, params.pid, params.version);
  if (format === 'pdf' && version.pdf === 'rendering') return 'not-ready';
  if (format === 'pdf' && version.pdf === 'failed')
    throw conflict(`The PDF could not be made: ${version.pdfError}`);
  const download = { filename: `${version.name}.${format}`, contentType: contentTypes[format] };
  return { url: await host.blobs.downloadUrl('reports', versionKey(version, format), download) };
});
