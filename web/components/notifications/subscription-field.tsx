import type { FieldValues } from 'react-hook-form';
import { subscriptionLevels } from '#shared/domain/notifications/subscription.ts';
import { useMe } from '#web/api/people.ts';
import { useEngagement } from '#web/api/project.ts';
import { Property } from '#web/components/projects/project-property.tsx';
import { Field, type FieldProps } from '#web/ui/form/field.tsx';
import { optionsOf, Select } from '#web/ui/inputs.tsx';

/** The user's own level. It holds the whole map: an address has dots in it, so it can't be part of a field's name. */
function SubscriptionField<Values extends FieldValues>(props: Omit<FieldProps<Values>, 'label'>) {
  const { email } = useMe();
  return (
    <Field label="What you are mailed about" {...props}>
      {({ ref, value, onChange }) => (
        <Select
          ref={ref}
          options={optionsOf(subscriptionLevels)}
          value={Reflect.get(Object(value), email) ?? 'none'}
          onChange={(level) => onChange({ [email]: level })}
        />
      )}
    </Field>
  );
}

export function Subscription() {
  const { email } = useMe();
  const { subscriptions } = useEngagement();
  return (
    <Property
      label="Subscription"
      edit={{
        fields: ['subscriptions'],
        inputs: (control) => <SubscriptionField control={control} name="subscriptions" />,
      }}
    >
      {subscriptionLevels[subscriptions[email] ?? 'none'].label}
    </Property>
  );
}
