import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { ExportFormat, Import } from '#shared/domain/imports/import.ts';
import { entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

type Id = Pick<Import, 'pid' | 'id'>;

export const imports = entity<Import, keyof Id>({
  table: 'projects-findings',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `import#${id}` }),
});

export async function getImport(host: Host, id: Id): Promise<Import> {
  const record = await imports.get(host, id);
  if (!record) throw notFound('This project has no such import');
  return record;
}

/** An import's next revision, and the write that saves it. */
export function advanced(record: Import, changes: Partial<Import>) {
  const next = { ...record, ...changes, rev: record.rev + 1 };
  return { next, saved: imports.save(next) };
}

/** In the `uploads` bucket: the file as it was sent, and what was read from it. */
export const importKeys = ({ pid, id }: Id) => ({
  file: `${pid}/imports/${id}`,
  read: `${pid}/imports/${id}.json`,
});

/** In the `reports` bucket. A person's export replaces their last of its kind, so they don't pile up. */
export const exportKey = (pid: string, email: string, which: string, format: ExportFormat) =>
  `${pid}/exports/${hashOf(email)}-${which}.${format}`;
