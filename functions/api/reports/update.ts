import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { getReport, saveReport } from '#functions/store/reports.ts';
import { reportApi } from '#shared/contracts/report.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import { reportNotice } from '#shared/domain/notifications/notices.ts';
import { reportFields } from '#shared/domain/reports/report.ts';

export const handler = handle(reportApi.update, ({ host, user, project, body }) =>
  retrying(async () => {
    const { pid, name } = project;
    const before = await getReport(host, pid);
    const after = revise(before, { ...before, ...mergeEdits(before, body, reportFields) });
    const changes = changesBetween(before, after);
    if (changes.length === 0) return before;
    await commit(host, [
      saveReport(after),
      logged({ pid, user: user.email, type: 'report', action: 'update', title: name, changes }),
      ...notify(reportNotice(project, changes, user.email)),
    ]);
    return after;
  }),
);
