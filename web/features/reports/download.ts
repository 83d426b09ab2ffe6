import { versionApi } from '#shared/contracts/report.ts';
import type { VersionHeader } from '#shared/domain/report.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';

import { saveFile } from '#web/ui/save-file.ts';

/** Fetches a version, which takes the session's token, and saves it under the document's name. */
export const useDownload = ({ pid, version, name }: VersionHeader, format: 'pdf' | 'json') =>
  useAction(
    async () => {
      const blob = await api.call(versionApi.export, {
        params: { pid, version: String(version) },
        query: { format },
      });
      if (!blob) throw new Error('It is still being made. Try again in a moment.');
      saveFile(`${name}.${format}`, blob);
    },
    { failure: 'Download Failed' },
  );
