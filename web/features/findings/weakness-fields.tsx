import { Flex, Input } from '@chakra-ui/react';
import { Calculator } from 'lucide-react';
import { Suspense, useState } from 'react';
import { type UseFormReturn, useWatch } from 'react-hook-form';
import { findingLabels } from '#shared/domain/findings/finding.ts';
import { Button } from '#web/ui/button.tsx';
import { Field } from '#web/ui/form/field.tsx';
import { MultiSelect } from '#web/ui/multi-select.tsx';
import { Loading } from '#web/ui/states.tsx';
import type { FindingValues } from './finding-values.ts';
import { CvssCalculator, CvssScore } from './lazy-cvss.ts';

interface Props {
  form: UseFormReturn<FindingValues>;
}

/** A vector to type or paste, and a calculator that writes it. */
export function CvssField({ form: { control, setValue } }: Props) {
  const vector = useWatch({ control, name: 'cvss' });
  const [calculating, setCalculating] = useState(false);
  return (
    <>
      <Field control={control} name="cvss" label={findingLabels.cvss}>
        {(field) => (
          <Flex w="full" align="center" gap="1.5">
            <Input
              {...field}
              value={vector}
              fontFamily="mono"
              fontSize="xs"
              placeholder="CVSS:3.1/AV:N/…"
              autoComplete="off"
            />
            <Suspense>{vector && !calculating && <CvssScore vector={vector} />}</Suspense>
            <Button aria-expanded={calculating} onClick={() => setCalculating(!calculating)}>
              <Calculator /> Calculator
            </Button>
          </Flex>
        )}
      </Field>
      {calculating && (
        <Suspense fallback={<Loading />}>
          <CvssCalculator
            vector={vector}
            onChange={(next) => setValue('cvss', next, { shouldDirty: true, shouldValidate: true })}
            onRate={(severity) => setValue('severity', severity, { shouldDirty: true })}
          />
        </Suspense>
      )}
    </>
  );
}

const asCweId = (typed: string) => typed.replace(/^(?:cwe\W*)?(\d+)$/i, 'CWE-$1');

export function CweField({ form: { control } }: Props) {
  const ids = useWatch({ control, name: 'cwe' });
  return (
    <Field control={control} name="cwe" label={findingLabels.cwe}>
      {({ onChange }) => (
        <MultiSelect
          creatable
          options={[]}
          placeholder="A number, such as 79"
          value={ids}
          onChange={(typed) => onChange([...new Set(typed.map(asCweId))])}
        />
      )}
    </Field>
  );
}
