import { Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { type Control, useController } from 'react-hook-form';
import { z } from 'zod';
import { type CheckId, checkIds, checks } from '#shared/catalogue/checks.ts';
import { selectedSources, sourceLabel } from '#shared/domain/source.ts';
import { CheckEnv } from '#shared/domain/task.ts';
import { useProject } from '#web/api/project.ts';
import { CheckBox } from '#web/ui/check-box.tsx';
import { SwitchField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { useSchedule } from './schedule.ts';

const Choices = z
  .object({
    checks: z.record(z.string(), z.object({ run: z.boolean(), env: CheckEnv })),
    autoadd: z.boolean(),
  })
  .superRefine((choices, context) => {
    for (const id of checkIds) {
      const choice = choices.checks[id];
      const missing = checks[id].env.filter(
        ({ name, required }) => required && choice?.run && !choice.env[name],
      );
      for (const { name } of missing)
        context.addIssue({ code: 'custom', path: ['checks', id, 'env', name], message: 'Required' });
    }
  });
type Choices = z.infer<typeof Choices>;

const blank = (id: CheckId) => ({
  run: false,
  env: Object.fromEntries(checks[id].env.map(({ name }) => [name, ''])),
});

function CheckChoice({ id, control }: { id: CheckId; control: Control<Choices> }) {
  const { name, description, languages, env } = checks[id];
  const { field } = useController({ control, name: `checks.${id}.run` });
  return (
    <Box>
      <Flex as="label" gap="2.5" px="3" py="2.5" cursor="pointer">
        <CheckBox mt="3px" checked={field.value} onChange={({ target }) => field.onChange(target.checked)} />
        <span>
          <Span fontWeight="medium" me="1">
            {name}
          </Span>{' '}
          <Count>{[id, ...(languages ?? [])].join(' · ')}</Count>
          <Span display="block" color="fg.muted">
            {description}
          </Span>
        </span>
      </Flex>
      {field.value && env.length > 0 && (
        <Stack ps="9" pe="3" pb="3" gap="3">
          {env.map((parameter) => (
            <TextField
              key={parameter.name}
              control={control}
              name={`checks.${id}.env.${parameter.name}`}
              label={parameter.name}
              hint={parameter.description}
              placeholder={parameter.placeholder}
              required={parameter.required}
            />
          ))}
        </Stack>
      )}
    </Box>
  );
}

/** The catalogue, with each chosen check's parameters. */
export function RunChecksDialog({ onClose }: { onClose: () => void }) {
  const { pid, sources } = useProject();
  const schedule = useSchedule();
  const form = useZodForm(Choices, {
    checks: Object.fromEntries(checkIds.map((id) => [id, blank(id)])),
    autoadd: true,
  });

  async function submit({ checks: chosen, autoadd }: Choices) {
    const taskRequests = Object.entries(chosen)
      .filter(([, { run }]) => run)
      .map(([checkId, { env }]) => ({
        checkId,
        autoadd,
        env: Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
      }));
    if (taskRequests.length === 0) throw new Error('Choose at least one check.');
    await schedule.mutateAsync({ body: { pid, taskRequests } });
    onClose();
  }

  return (
    <FormDialog size="lg" title="Run checks" action="Run" form={form} onSubmit={submit} onClose={onClose}>
      <Text color="fg.muted">On {selectedSources(sources).map(sourceLabel).join(', ')}</Text>
      <Panel flexShrink="0" divideY="1px">
        {checkIds.map((id) => (
          <CheckChoice key={id} id={id} control={form.control} />
        ))}
      </Panel>
      <SwitchField
        control={form.control}
        name="autoadd"
        label="Add findings to the triage queue"
        hint="Otherwise they wait on the task until someone adopts them."
      />
    </FormDialog>
  );
}
