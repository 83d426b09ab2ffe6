import type { Control, FieldValues, Path } from 'react-hook-form';
import { useSlackConnected } from '#web/api/slack.ts';
import { SwitchField } from '#web/ui/form/fields.tsx';

/** The `slack` flag of a new project or quote. It is offered only where Slack is connected. */
export function SlackSwitch<Values extends FieldValues>({ control }: { control: Control<Values> }) {
  if (!useSlackConnected()) return null;
  return <SwitchField control={control} name={'slack' as Path<Values>} label="Set up a Slack channel" />;
}
