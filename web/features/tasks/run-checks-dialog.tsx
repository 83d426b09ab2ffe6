import { Grid, Text } from '@chakra-ui/react';
import { limitParameters } from '#shared/catalogue/parameters.ts';
import { selectedSources, sourceLabel } from '#shared/domain/sources/source.ts';
import { useEngagement } from '#web/api/project.ts';
import { MultiSelectField, SwitchField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { CheckCatalogue } from './check-catalogue.tsx';
import { blankChoices, Choices, chosenIn } from './check-choices.ts';
import { ParameterField } from './parameter-field.tsx';
import { useSchedule } from './schedule.ts';

/** The catalogue, with each chosen check's parameters. Those `offered` begin chosen. */
export function RunChecksDialog({ offered, onClose }: { offered: string[]; onClose: () => void }) {
  const engagement = useEngagement();
  const { pid, sources } = engagement;
  const schedule = useSchedule();
  const form = useZodForm(Choices, blankChoices(selectedSources(sources), offered));
  const { control } = form;

  async function submit(choices: Choices) {
    const { checks, limits, autoadd } = choices;
    const taskRequests = chosenIn(choices).map((checkId) => ({
      checkId,
      autoadd,
      env: { ...checks[checkId]?.env, ...limits },
    }));
    if (taskRequests.length === 0) throw new Error('Choose at least one check.');
    const chosen = sources.filter(({ sid }) => choices.sources.includes(sid));
    await schedule.mutateAsync({ body: { pid, sources: chosen, taskRequests } });
    onClose();
  }

  return (
    <FormDialog size="xl" title="Run checks" action="Run" form={form} onSubmit={submit} onClose={onClose}>
      {sources.length === 1 && <Text color="fg.muted">On {sources.map(sourceLabel)}</Text>}
      <CheckCatalogue form={form} />
      {sources.length > 1 && (
        <MultiSelectField
          control={control}
          name="sources"
          label="Sources"
          options={sources.map((source) => ({ value: source.sid, label: sourceLabel(source) }))}
        />
      )}
      <Grid templateColumns="1fr 1fr 1.4fr" gap="4" alignItems="start">
        {limitParameters.map((parameter) => (
          <ParameterField
            key={parameter.name}
            parameter={parameter}
            control={control}
            name={`limits.${parameter.name}`}
          />
        ))}
        {!('qid' in engagement && engagement.qid) && (
          <SwitchField
            control={control}
            name="autoadd"
            label="Add findings to the triage queue"
            hint="Otherwise they wait on the task until someone adopts them."
          />
        )}
      </Grid>
    </FormDialog>
  );
}
