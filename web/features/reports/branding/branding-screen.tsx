import { useState } from 'react';
import { reportSettingsApi } from '#shared/contracts/report.ts';
import {
  type ReportSettings,
  type ReportSettingsFields,
  reportSettingsFields,
  reportSettingsLabels,
} from '#shared/domain/reports/report-settings.ts';
import { api } from '#web/api/client.ts';
import { setCached, useApi } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';
import { SaveBar } from '#web/components/editing/save-bar.tsx';
import { Loaded } from '#web/components/loaded.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { beginSave } from '#web/ui/form/saving.ts';
import { PageBody } from '#web/ui/page.tsx';
import { LookFields } from './look-fields.tsx';
import { TextFields } from './text-fields.tsx';

function BrandingForm({ settings, firmName }: { settings: ReportSettings; firmName: string }) {
  const [opened, setOpened] = useState(settings);
  const form = useZodForm(reportSettingsFields, opened);
  const { save } = useSave<ReportSettingsFields, ReportSettings>({
    send: (body) => api.call(reportSettingsApi.update, { body }),
    labels: reportSettingsLabels,
    show: (field, value) => (field === 'logo' && value ? 'A new logo' : undefined),
    success: 'Report Settings Updated',
    failure: 'Report Settings Update Failed',
    onSuccess: (saved) => setCached(reportSettingsApi.get, {}, saved),
  });

  async function submit(values: ReportSettingsFields) {
    const finish = beginSave(form);
    const saved = await save(opened, values);
    if (!saved) return;
    setOpened(saved);
    finish(saved);
  }

  return (
    <Form
      form={form}
      onSubmit={withFieldErrors(form, submit)}
      staysOpen
      aria-label="Report settings"
      flex="1"
      minH="0"
      gap="0"
    >
      <SaveBar form={form} column="4xl">
        How new reports look and read. Versions that exist stay as they are.
      </SaveBar>
      <PageBody maxW="4xl" gap="9">
        <FormError form={form} />
        <LookFields control={form.control} firmName={firmName} />
        <TextFields control={form.control} />
      </PageBody>
    </Form>
  );
}

/** The firm's name, logo, colours and standard texts on reports. */
export function BrandingScreen({ firm }: { firm: { name: string } }) {
  const query = useApi(reportSettingsApi.get, {});
  return (
    <Loaded query={query}>{(settings) => <BrandingForm settings={settings} firmName={firm.name} />}</Loaded>
  );
}
