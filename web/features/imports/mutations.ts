import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { findingApi } from '#shared/contracts/finding.ts';
import { importApi } from '#shared/contracts/import.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import {
  type Choices,
  type ExportFormat,
  exportName,
  type Import,
  isUnderway,
} from '#shared/domain/imports/import.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { putFile } from '#web/api/put-file.ts';
import { invalidate } from '#web/api/queries.ts';
import { saveFile } from '#web/ui/save-file.ts';

const MAX_POLL_MS = 1000;

/** Gives an import's preview once the worker is through with the step that was asked for. */
async function awaited(started: Import) {
  const params = { pid: started.pid, id: started.id };
  let record = started;
  for (let wait = 100; isUnderway(record); wait = Math.min(wait * 1.5, MAX_POLL_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    record = await api.call(importApi.get, { params });
  }
  if (record.error || !record.preview) throw invalid(record.error ?? "It couldn't be read");
  return record.preview;
}

/** Sends a file and waits for its preview. A refusal is left for the dialog to show, beside the drop zone. */
export function useReadFile(keepCredentials: boolean) {
  const { pid } = useProject();
  const [sent, setSent] = useState(0);
  const mutation = useMutation({
    async mutationFn(file: File) {
      setSent(0);
      const { id, url } = await api.call(importApi.create, {
        params: { pid },
        body: { name: file.name, size: file.size, keepCredentials },
      });
      await putFile(url, file, setSent);
      return {
        id,
        name: file.name,
        preview: await awaited(await api.call(importApi.read, { params: { pid, id } })),
      };
    },
  });
  return { ...mutation, sent };
}

export function useConfirmImport() {
  const { pid } = useProject();
  async function confirm({ id, choices }: { id: string; choices: Choices }) {
    const outcome = await awaited(
      await api.call(importApi.confirm, { params: { pid, id }, body: { choices } }),
    );
    await invalidate(findingApi.list, importApi.targets);
    return outcome;
  }
  return useAction(confirm, {
    success: ({ added, updated }) =>
      [
        added.count > 0 && `${countOf(added.count, 'Finding')} Imported`,
        updated > 0 && `${countOf(updated, 'Finding')} Updated`,
      ]
        .filter(Boolean)
        .join(', ') || 'Import Finished',
    failure: 'Import Failed',
  });
}

export function useExport() {
  const { pid, name } = useProject();
  async function download(query: { format: ExportFormat; which: 'all' | 'report'; internal: boolean }) {
    const blob = await api.call(importApi.export, { params: { pid }, query });
    if (blob) saveFile(exportName(name, query.format), blob);
  }
  return useAction(download, { failure: 'Export Failed' });
}
