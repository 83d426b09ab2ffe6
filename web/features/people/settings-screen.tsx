import { SimpleGrid, Span, Stack, Switch, Text } from '@chakra-ui/react';
import { useState } from 'react';
import { type Control, useController, useWatch } from 'react-hook-form';
import type { z } from 'zod';
import { checkName } from '#shared/catalogue/check-name.ts';
import { checkIds, checks } from '#shared/catalogue/checks.ts';
import { firmFields } from '#shared/domain/people/firm.ts';
import { firmLabels } from '#shared/domain/people/people-labels.ts';
import { DEFAULT_LINES_PER_DAY, MIN_COMPARABLES } from '#shared/domain/quotes/estimate.ts';
import { DEFAULT_STALE_DAYS } from '#shared/domain/quotes/quote-notices.ts';
import { SaveBar } from '#web/components/editing/save-bar.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { MultiSelectField, NumberField, TextField } from '#web/ui/form/fields.tsx';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { beginSave } from '#web/ui/form/saving.ts';
import { PageBody, Panel, Section } from '#web/ui/page.tsx';
import { type Directory, useSaveFirm } from './queries.ts';

const Settings = firmFields.pick({
  staleQuoteDays: true,
  linesPerDay: true,
  name: true,
  domains: true,
  pausedChecks: true,
});
type Settings = z.infer<typeof Settings>;

const settingsOf = (firm: Directory['firm']) =>
  Settings.parse({ staleQuoteDays: DEFAULT_STALE_DAYS, linesPerDay: DEFAULT_LINES_PER_DAY, ...firm });

function AutomaticChecks({ control }: { control: Control<Settings> }) {
  const { value: paused, onChange } = useController({ control, name: 'pausedChecks' }).field;
  return (
    <Section title="Automatic checks">
      <Text mt="-1" color="fg.muted">
        These start by themselves when a project's code changes. One that is off can still be run by hand.
      </Text>
      <Panel divideY="1px" divideColor="border.muted">
        {checkIds
          .filter((id) => checks[id].autorun)
          .map((id) => (
            <Switch.Root
              key={id}
              display="flex"
              px="3"
              py="2.5"
              checked={!paused.includes(id)}
              onCheckedChange={({ checked }) =>
                onChange(checked ? paused.filter((other) => other !== id) : [...paused, id])
              }
            >
              <Switch.HiddenInput />
              <Stack flex="1" gap="0">
                <Switch.Label>{checkName(id)}</Switch.Label>
                <Span textStyle="xs" color="fg.muted">
                  {checks[id].description}
                </Span>
              </Stack>
              <Switch.Control />
            </Switch.Root>
          ))}
      </Panel>
    </Section>
  );
}

export function SettingsScreen({ firm }: Directory) {
  const [opened, setOpened] = useState(firm);
  const form = useZodForm(Settings, settingsOf(opened));
  const save = useSaveFirm('Settings Updated');
  const { control } = form;
  const [first = 'firm.com', second = 'firm.org'] = useWatch({ control, name: 'domains' });

  async function submit(values: Settings) {
    const finish = beginSave(form);
    const saved = await save(opened, values);
    if (!saved) return;
    setOpened(saved);
    finish(settingsOf(saved));
  }

  return (
    <Form staysOpen form={form} onSubmit={withFieldErrors(form, submit)} flex="1" minH="0" gap="0">
      <SaveBar form={form} column="3xl">
        These hold for the whole firm.
      </SaveBar>
      <PageBody maxW="3xl" gap="6">
        <FormError form={form} />
        <TextField
          control={control}
          name="name"
          label={firmLabels.name}
          hint="Printed on every report."
          required
        />
        <MultiSelectField
          control={control}
          name="domains"
          label={firmLabels.domains}
          placeholder="Type a domain, then press Enter"
          hint={`Only addresses on these domains can have an account. The same name on any of them is the same person: with both domains listed, ann@${first} and ann@${second} share one account and the same roles.`}
          options={[]}
          creatable
        />
        <Section title="Quotes">
          <SimpleGrid columns={2} gap="4">
            <NumberField
              control={control}
              name="staleQuoteDays"
              label={firmLabels.staleQuoteDays}
              hint="Its people are warned a week before."
              error="Give a whole number from 1 to 3,650"
            />
            <NumberField
              control={control}
              name="linesPerDay"
              label={firmLabels.linesPerDay}
              hint={`For estimates, until ${MIN_COMPARABLES} projects are delivered.`}
              error="Give a whole number from 1 to 100,000"
            />
          </SimpleGrid>
        </Section>
        <AutomaticChecks control={control} />
      </PageBody>
    </Form>
  );
}
