import type { Host } from '#functions/integrations/host.ts';
import { attachmentsOf } from '#functions/store/attachments.ts';
import { allOf } from '#functions/store/entity.ts';
import { getContent, type StoredVersion } from '#functions/store/reports.ts';
import { conflict } from '#shared/domain/common/refusal.ts';

/** Refuses a version whose files were made with a picture that has since been redacted. */
export async function checkHasNoOriginals(host: Host, header: StoredVersion): Promise<void> {
  const attached = await allOf(attachmentsOf(host, header.pid));
  const editedSince = attached.filter(({ edited = 0 }) => edited >= header.created);
  if (editedSince.length === 0) return;
  const content = JSON.stringify(await getContent(host, header));
  if (editedSince.some(({ id }) => content.includes(id)))
    throw conflict(
      `Version ${header.version} shows a picture that has been edited since. A new version must take its place`,
    );
}
