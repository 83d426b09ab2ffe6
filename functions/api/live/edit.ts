import { handle } from '#functions/middleware/endpoint.ts';
import { editDraft } from '#functions/services/live/drafts.ts';
import { tell } from '#functions/services/live/watchers.ts';
import { draftApi, FRAME_BYTES } from '#shared/contracts/live.ts';

/** Leaves room for the rest of the message. */
const MAX_PUSHED = FRAME_BYTES - 2048;

export const handler = handle(draftApi.edit, async ({ host, user, project, params: { subject }, body }) => {
  const { pid } = project;
  await editDraft(host, { pid, subject }, body.id, user.email, body.update);
  const update = (body.update?.length ?? 0) > MAX_PUSHED ? 'too-large' : body.update;
  await tell(
    host,
    pid,
    { type: 'edited', ...body, update, subject, by: user.email },
    {
      engagement: project,
      to: ({ tab, place }) => tab !== body.tab && place.subject === subject && Boolean(place.editing),
    },
  );
});
