import type { ReportInput } from '#functions/engines/reports/content/compose.ts';
import { logoOf, pictureOf } from '#functions/engines/reports/pictures.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { attachmentKey, attachmentsOf } from '#functions/store/attachments.ts';
import { allOf } from '#functions/store/entity.ts';
import { filesOf, readPacked } from '#functions/store/packs.ts';
import { getContent } from '#functions/store/reports.ts';
import { holdings } from '#functions/store/sources.ts';
import { attachmentUrl, isImage } from '#shared/domain/attachments/attachment.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import type { Picture } from '#shared/domain/reports/document/model.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { rootOf, selectedSources } from '#shared/domain/sources/source.ts';
import type { Rendered } from './report-files.ts';

/** A location is users' text and may name anyone's source, so only those that the project holds are read. */
async function textOf(host: Host, { pid, sources }: Project, file: string): Promise<string | undefined> {
  const { root: named, path } = splitFile(file);
  for (const root of named ? [named] : selectedSources(sources).map(rootOf)) {
    const packed = (await holdings.get(host, { root, pid })) && (await filesOf(host, root))?.get(path);
    if (packed && !packed.binary) return decodeText(await readPacked(host, root, packed));
  }
  return undefined;
}

async function citedFiles(host: Host, { project, findings }: VersionContent): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  const cited = findings.flatMap(({ locations, foundAt = [] }) => [...locations, ...foundAt]);
  for (const file of new Set(cited.map((at) => at.file))) {
    const text = await textOf(host, project, file);
    if (text !== undefined) files.set(file, text);
  }
  return files;
}

/** Goes by the project's own attachments, so a text that names another project's gets nothing. */
async function shownPictures(host: Host, content: VersionContent): Promise<Map<string, Picture>> {
  const texts = JSON.stringify(content);
  const evidence = new Set(content.evidence.map(({ id }) => id));
  const pictures = new Map<string, Picture>();
  // One at a time, since each may be 50 MB until it is scaled down.
  for (const attachment of await allOf(attachmentsOf(host, content.project.pid))) {
    const { id } = attachment;
    if (!isImage(attachment) || !(evidence.has(id) || texts.includes(attachmentUrl(id)))) continue;
    const bytes = await host.blobs.get('reports', attachmentKey(attachment));
    const picture = bytes && (await pictureOf(bytes));
    if (picture) pictures.set(id, picture);
  }
  return pictures;
}

/** All that the writers need for a version or a preview. */
export async function reportInputOf(host: Host, header: Rendered): Promise<ReportInput> {
  const content = await getContent(host, header);
  return {
    version: { ...content, version: header.version, created: header.created },
    files: await citedFiles(host, content),
    pictures: await shownPictures(host, content),
    verifyUrl: header.version === undefined ? undefined : `${host.origin}/verify`,
    logo: await logoOf(content.settings.logo),
  };
}
