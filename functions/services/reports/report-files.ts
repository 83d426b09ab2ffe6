import type { Host } from '#functions/integrations/host.ts';
import { attachmentKey, getAttachment } from '#functions/store/attachments.ts';
import { fileKey, type StoredPreview, type StoredVersion } from '#functions/store/reports.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { type ExportFormat, exportFormats } from '#shared/domain/reports/report.ts';

/** A version or a preview, as far as its files go. */
export type Rendered = StoredPreview & Partial<StoredVersion>;

/** The download of one of its files, under the document's name. */
export async function exported(host: Host, header: Rendered, format: ExportFormat) {
  const { label, contentType } = exportFormats[format];
  if (format !== 'json') {
    if (header[format] === 'rendering') return 'not-ready';
    if (header[format] === 'failed')
      throw conflict(`The ${label} could not be made: ${header[`${format}Error`]}`);
  }
  const download = { filename: `${header.name}.${format}`, contentType };
  return { url: await host.blobs.downloadUrl('reports', fileKey(header, format), download) };
}

/** The download of an attachment. */
export async function attached(host: Host, id: { pid: string; id: string }) {
  const { status, name, contentType } = await getAttachment(host, id);
  if (status === 'uploading') return 'not-ready';
  return { url: await host.blobs.downloadUrl('reports', attachmentKey(id), { filename: name, contentType }) };
}
