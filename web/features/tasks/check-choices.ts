import { z } from 'zod';
import { type CheckId, checkIds, checks } from '#shared/catalogue/checks.ts';
import { limitParameters } from '#shared/catalogue/parameters.ts';
import { defaultOf, readParameters } from '#shared/catalogue/read-parameters.ts';
import { CheckEnv } from '#shared/domain/tasks/task.ts';

const choices = z.object({
  checks: z.record(z.string(), z.object({ run: z.boolean(), env: CheckEnv })),
  limits: CheckEnv,
  sources: z.array(z.string()).min(1, 'Choose at least one source'),
  autoadd: z.boolean(),
});
export type Choices = z.infer<typeof choices>;

export const chosenIn = ({ checks: chosen }: Pick<Choices, 'checks'>) =>
  checkIds.filter((id) => chosen[id]?.run);

/** The configuration form's values, held to the rules that the server applies. */
export const Choices = choices.superRefine((values, context) => {
  const complain = (path: string[], { problems }: ReturnType<typeof readParameters>) => {
    for (const { name, message } of problems)
      context.addIssue({ code: 'custom', path: [...path, name], message });
  };
  complain(['limits'], readParameters({ env: [] }, values.limits, {}));
  for (const id of chosenIn(values))
    complain(['checks', id, 'env'], readParameters(checks[id], values.checks[id]?.env ?? {}, {}));
});

const blankChoice = (id: CheckId, run: boolean, prefix?: string) => ({
  run,
  env: Object.fromEntries(
    checks[id].env.map((parameter) => [
      parameter.name,
      defaultOf(parameter, { prefix }) ?? parameter.unattended ?? '',
    ]),
  ),
});

export const blankChoices = (sources: { sid: string; prefix: string }[], chosen: string[] = []): Choices => ({
  checks: Object.fromEntries(
    checkIds.map((id) => [id, blankChoice(id, chosen.includes(id), sources[0]?.prefix)]),
  ),
  limits: Object.fromEntries(limitParameters.map(({ name }) => [name, ''])),
  sources: sources.map(({ sid }) => sid),
  autoadd: true,
});
