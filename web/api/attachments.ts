import { useQuery } from '@tanstack/react-query';
import { createContext, use, useState } from 'react';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import { saveFile } from '#web/ui/save-file.ts';
import { toast } from '#web/ui/toast.tsx';
import { api, queryClient } from './client.ts';
import { useAction } from './mutations.ts';
import { putFile } from './put-file.ts';
import { invalidate, keyOf } from './queries.ts';

export interface Upload {
  id: string;
  file: File;
  sent: number;
}

/**
 * Uploads files to a project, any number at once. `upload` tells the id before the bytes are sent, so that a
 * text can refer to it at once, and resolves to whether the file is stored.
 */
export function useUploads(pid: string, fid?: string, replaces?: string) {
  const [uploads, setUploads] = useState<Upload[]>([]);

  const { mutateAsync } = useAction(
    async ({ file, onStart }: { file: File; onStart?: (id: string) => void }) => {
      const body = { name: file.name, size: file.size, fid, replaces };
      const { id, url } = await api.call(attachmentApi.create, { params: { pid }, body });
      const params = { pid, id };
      setUploads((all) => [...all, { id, file, sent: 0 }]);
      onStart?.(id);
      try {
        await putFile(url, file, (sent) =>
          setUploads((all) => all.map((each) => (each.id === id ? { ...each, sent } : each))),
        );
        await api.call(attachmentApi.complete, { params });
        void queryClient.resetQueries({
          queryKey: keyOf(attachmentApi.download, { params: { pid, id: replaces ?? id } }),
        });
        await invalidate(attachmentApi.list);
      } finally {
        setUploads((all) => all.filter((each) => each.id !== id));
      }
      return true;
    },
    { failure: 'Upload Failed' },
  );

  async function upload(file: File, onStart?: (id: string) => void) {
    if (file.size > 0) return mutateAsync({ file, onStart }).catch(() => false);
    toast.failure('Upload Failed', `${file.name} is empty, or is a folder.`);
    return false;
  }

  return { uploads, upload };
}

/** How the client's portal fetches an attachment, in place of the staff's call. */
export const AttachmentLoader = createContext<((id: string) => Promise<Blob | undefined>) | undefined>(
  undefined,
);

const useLoader = (pid: string) =>
  use(AttachmentLoader) ?? ((id: string) => api.call(attachmentApi.download, { params: { pid, id } }));

/** An attachment's bytes, which only an edit changes. Null while they are still being uploaded. */
export function useAttachment(pid: string, id: string) {
  const load = useLoader(pid);
  return useQuery({
    queryKey: keyOf(attachmentApi.download, { params: { pid, id } }),
    queryFn: async () => (await load(id)) ?? null,
    staleTime: ({ state }) => (state.data ? Number.POSITIVE_INFINITY : 0),
  });
}

/** `mutate(name)` saves the attachment as a file of that name. */
export function useSaveAttachment(pid: string, id: string) {
  const load = useLoader(pid);
  async function save(name: string) {
    const blob = await load(id);
    if (!blob) throw new Error("Its upload hasn't finished.");
    saveFile(name, blob);
  }
  return useAction(save, { failure: 'Download Failed' });
}
