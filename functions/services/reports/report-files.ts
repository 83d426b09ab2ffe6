import type { Host } from '#functions/integrations/host.ts';
import { attachmentKey, getAttachment } from '#functions/store/attachments.ts';
import {
  exportedJsonKey,
  fileKey,
  getContent,
  type StoredPreview,
  type StoredVersion,
} from '#functions/store/reports.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { withoutInternal } from '#shared/domain/findings/confidential.ts';
import {
  type ExportFormat,
  exportFormats,
  type RenderedFormat,
  type VersionContent,
} from '#shared/domain/reports/report.ts';

/** A version or a preview, as far as its files go. */
export type Rendered = StoredPreview & Partial<StoredVersion>;

async function downloadOf(host: Host, { name }: Rendered, format: ExportFormat, key: string) {
  const download = { filename: `${name}.${format}`, contentType: exportFormats[format].contentType };
  return { url: await host.blobs.downloadUrl('reports', key, download) };
}

/** The download of one of its files, under the document's name. */
export async function exported(host: Host, header: Rendered, format: RenderedFormat) {
  if (header[format] === 'rendering') return 'not-ready';
  if (header[format] === 'failed')
    throw conflict(`The ${exportFormats[format].label} could not be made: ${header[`${format}Error`]}`);
  return downloadOf(host, header, format, fileKey(header, format));
}

/** A version's records for a file that may leave the firm. They keep their shape. */
function forOutsiders(content: VersionContent): VersionContent {
  const { project, findings } = content;
  const ownBusiness = { notes: '', hubspot: [], subscriptions: {}, templates: [], bd: [], days: null };
  const links = {
    channelId: undefined,
    threadTs: undefined,
    forkedFrom: undefined,
    convertedFrom: undefined,
    relatedPid: undefined,
  };
  return {
    ...content,
    project: { ...project, ...ownBusiness, ...links },
    findings: findings.map(withoutInternal),
  };
}

/** The download of its records. They are written when they are first asked for, since few ever are. */
export async function exportedJson(host: Host, header: StoredVersion, internal: boolean) {
  const key = exportedJsonKey(header, internal);
  if ((await host.blobs.size('reports', key)) === undefined) {
    const content = await getContent(host, header);
    await host.blobs.put('reports', key, JSON.stringify(internal ? content : forOutsiders(content)));
  }
  return downloadOf(host, header, 'json', key);
}

/** The download of an attachment. */
export async function attached(host: Host, id: { pid: string; id: string }) {
  const { status, name, contentType } = await getAttachment(host, id);
  if (status === 'uploading') return 'not-ready';
  return { url: await host.blobs.downloadUrl('reports', attachmentKey(id), { filename: name, contentType }) };
}
