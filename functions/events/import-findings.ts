import { type ImportedFile, readFindings } from '#functions/engines/formats/import/index.ts';
import { planImport } from '#functions/engines/formats/import/plan.ts';
import type { Host } from '#functions/integrations/host.ts';
import { consume } from '#functions/middleware/worker.ts';
import { findingAdditions, finishBatches } from '#functions/services/findings/add-findings.ts';
import { placedInSources, previewOf } from '#functions/services/imports/preview-import.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { counters, findingsOf } from '#functions/store/findings.ts';
import { advanced, importKeys, imports } from '#functions/store/imports.ts';
import { getProject } from '#functions/store/projects.ts';
import type { Message } from '#shared/contracts/messages.ts';
import { workers } from '#shared/contracts/workers.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { type Import, importFormats, isUnderway } from '#shared/domain/imports/import.ts';

async function blobAt(host: Host, key: string): Promise<Uint8Array> {
  const bytes = await host.blobs.get('uploads', key);
  if (!bytes) throw invalid('The file has expired. Import it again');
  return bytes;
}

/** What importing `given` would do to the project as it stands, and the writes that would do it. */
async function weigh(host: Host, { pid, creator }: Import, given: ImportedFile) {
  const project = await getProject(host, pid);
  // The counter is read first: if anyone adds findings after this line, these writes fail to commit.
  const counter = await counters.get(host, pid);
  await finishBatches(host, pid);
  const file = await placedInSources(host, project, given);
  const plan = planImport(file.findings, await allOf(findingsOf(host, pid)));
  const { writes } = findingAdditions(
    project,
    counter,
    plan.added.map((finding) => ({ ...finding, creator })),
  );
  return { preview: previewOf(project, file, plan), writes };
}

async function read(host: Host, record: Import): Promise<void> {
  const keys = importKeys(record);
  const file = await readFindings(await blobAt(host, keys.file));
  const { preview } = await weigh(host, record, file);
  await host.blobs.put('uploads', keys.read, JSON.stringify(file));
  await commit(host, [advanced(record, { status: 'ready', preview }).saved]);
  await host.blobs.delete('uploads', [keys.file]);
}

/** The project may have changed since the preview, so the file is weighed again. */
async function store(host: Host, record: Import): Promise<void> {
  const file: ImportedFile = JSON.parse(
    new TextDecoder().decode(await blobAt(host, importKeys(record).read)),
  );
  const { preview, writes } = await weigh(host, record, file);
  const entry = logged({
    pid: record.pid,
    user: record.creator,
    type: 'finding',
    action: 'create',
    title: `${countOf(preview.added.count, 'finding')} from ${record.name}`,
    details: `${importFormats[file.format]} import: ${preview.matched.count} matched, ${preview.skipped.count} skipped`,
  });
  const { next, saved } = advanced(record, { status: 'storing', preview });
  await commit(host, [saved, ...writes, ...(writes.length > 0 ? [entry] : [])]);
  await finish(host, next);
}

async function end(host: Host, record: Import, outcome: Partial<Import>): Promise<void> {
  await commit(host, [advanced(record, outcome).saved]);
  await host.blobs.delete('uploads', Object.values(importKeys(record)));
}

/** `imported` promises that every finding can be read. */
async function finish(host: Host, record: Import): Promise<void> {
  await finishBatches(host, record.pid);
  await end(host, record, { status: 'imported' });
}

const steps: Partial<Record<Import['status'], typeof read>> = {
  reading: read,
  confirmed: store,
  storing: finish,
};

const withImport = (
  host: Host,
  id: Message<'imports'>,
  step: (record: Import) => Promise<void> | undefined,
) =>
  retrying(async () => {
    const record = await imports.get(host, id);
    if (record && isUnderway(record)) await step(record);
  });

export const handler = consume(workers.importFindings, {
  work: (host, id) => withImport(host, id, (record) => steps[record.status]?.(host, record)),

  // Findings that were accepted are owed to the batch worker too, so that import has not failed.
  giveUp: (host, id, error) =>
    withImport(host, id, (record) =>
      end(host, record, record.status === 'storing' ? { status: 'imported' } : { status: 'failed', error }),
    ),
});
