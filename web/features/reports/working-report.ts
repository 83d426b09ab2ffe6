import { useEffect, useState } from 'react';
import { reportApi } from '#shared/contracts/report.ts';
import { type Report, type ReportFields, reportFields, reportLabels } from '#shared/domain/reports/report.ts';
import { api } from '#web/api/client.ts';
import { setCached } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';
import { useDraft } from '#web/components/editing/draft.tsx';
import { useUnsavedGuard } from '#web/components/editing/unsaved-guard.ts';
import { useZodForm } from '#web/ui/form/form.tsx';

/** The working report as a form. It takes up what colleagues save, except while it has edits of its own. */
export function useWorkingReport(latest: Report) {
  const params = { pid: latest.pid };
  const [opened, setOpened] = useState(latest);
  const form = useZodForm(reportFields, latest);
  const { isDirty, isSubmitting } = form.formState;
  const draft = useDraft(`report/${latest.pid}`, form, opened.rev);
  useUnsavedGuard(isDirty && !draft.isKept);

  useEffect(() => {
    if (isDirty || latest.rev <= opened.rev) return;
    setOpened(latest);
    form.reset(latest);
  });

  const { save } = useSave<ReportFields, Report>({
    send: (body) => api.call(reportApi.update, { params, body }),
    labels: reportLabels,
    success: 'Report Updated',
    failure: 'Report Update Failed',
    onSuccess: (saved) => setCached(reportApi.get, { params }, saved),
  });

  /** Resolves to whether the edits are now stored. */
  async function submit(values: ReportFields) {
    const sent = { ...form.getValues() };
    const saved = await save({ ...opened, rev: draft.rev ?? opened.rev }, values);
    if (!saved) return false;
    const typedMeanwhile = Object.entries(form.getValues()).filter(
      ([field, value]) => value !== Reflect.get(sent, field),
    );
    setOpened(saved);
    form.reset(saved);
    form.reset({ ...saved, ...Object.fromEntries(typedMeanwhile) }, { keepDefaultValues: true });
    return true;
  }

  return { form, draft, submit, isDirty, isSubmitting };
}
