import { handle } from '#functions/middleware/endpoint.ts';
import { changeReport } from '#functions/services/reports/change-report.ts';
import { reportApi } from '#shared/contracts/report.ts';
import { mergeEdits } from '#shared/domain/common/merge.ts';
import { REPORT } from '#shared/domain/live/draft.ts';
import { reportFields } from '#shared/domain/reports/report.ts';

/** Yjs would lengthen the cold start of every update, and only a draft's save needs it. */
const drafts = () => import('#functions/services/live/drafts.ts');

export const handler = handle(reportApi.update, (call) =>
  changeReport(call, async (before) => {
    const { host, project, body } = call;
    const draft =
      body.sharedDraft &&
      (await (
        await drafts()
      ).savingDraft(host, { pid: project.pid, subject: REPORT }, before, body.sharedDraft));
    const own = mergeEdits(before, body, reportFields, draft?.conflicts);
    return { edits: { ...draft?.edits, ...own }, writes: draft?.writes ?? [] };
  }),
);
