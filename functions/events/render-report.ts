import type { Host } from '#functions/integrations/host.ts';
import { consume } from '#functions/middleware/worker.ts';
import { renderPdf } from '#functions/reports/pdf.ts';
import { decodeText } from '#functions/sources/text.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { filesOf, readPacked } from '#functions/store/packs.ts';
import {
  getVersion,
  getVersionContent,
  type StoredVersion,
  versionKey,
  versions,
} from '#functions/store/reports.ts';
import { holdings } from '#functions/store/sources.ts';
import type { Message } from '#shared/contracts/messages.ts';
import { workers } from '#shared/contracts/workers.ts';
import { splitFile } from '#shared/domain/location.ts';
import type { Project } from '#shared/domain/project.ts';
import type { VersionContent } from '#shared/domain/report.ts';
import { rootOf, selectedSources } from '#shared/domain/source.ts';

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
  for (const file of new Set(findings.flatMap(({ locations }) => locations.map((at) => at.file)))) {
    const text = await textOf(host, project, file);
    if (text !== undefined) files.set(file, text);
  }
  return files;
}

const settle = (host: Host, id: Message<'reports'>, outcome: Pick<StoredVersion, 'pdf' | 'pdfError'>) =>
  retrying(async () => {
    const header = await versions.get(host, id);
    if (header?.pdf === 'rendering')
      await commit(host, [versions.save({ ...header, ...outcome, rev: header.rev + 1 })]);
  });

export const handler = consume(workers.renderReport, {
  async work(host, message) {
    const header = await getVersion(host, message.pid, message.version);
    if (header.pdf !== 'rendering') return;
    const content = await getVersionContent(host, header);
    const pdf = await renderPdf({
      version: { ...header, ...content },
      files: await citedFiles(host, content),
    });
    await host.blobs.put('reports', versionKey(header, 'pdf'), pdf);
    await settle(host, message, { pdf: 'ready' });
  },

  giveUp: (host, message, pdfError) => settle(host, message, { pdf: 'failed', pdfError }),
});
