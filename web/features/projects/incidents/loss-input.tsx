import { HStack, Input } from '@chakra-ui/react';
import { useId, useState } from 'react';
import type { Control } from 'react-hook-form';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import { readNumber } from '#shared/domain/common/numbers.ts';
import { useProject } from '#web/api/project.ts';
import { Field } from '#web/ui/form/field.tsx';

/** An amount and its currency. Without an amount there is no loss. */
export function LossInput({ control }: { control: Control<ProjectPatch> }) {
  const { loss } = useProject();
  const [typed, setTyped] = useState({
    amount: String(loss?.amount ?? ''),
    currency: loss?.currency ?? 'USD',
  });
  const currencyId = useId();
  return (
    <Field
      control={control}
      name="loss"
      label="Loss"
      error={readNumber(typed.amount).problem ?? 'Give an amount of 0 or more, and a currency'}
    >
      {({ ref, onChange }) => {
        function change(part: Partial<typeof typed>) {
          const { amount, currency } = { ...typed, ...part };
          setTyped({ amount, currency });
          onChange(amount.trim() ? { amount: readNumber(amount).value ?? Number.NaN, currency } : null);
        }
        return (
          <HStack w="full">
            <Input
              ref={ref}
              inputMode="decimal"
              placeholder="Amount"
              value={typed.amount}
              onChange={({ target }) => change({ amount: target.value })}
            />
            <Input
              id={currencyId}
              w="24"
              aria-label="Currency"
              maxLength={20}
              value={typed.currency}
              onChange={({ target }) => change({ currency: target.value })}
            />
          </HStack>
        );
      }}
    </Field>
  );
}
