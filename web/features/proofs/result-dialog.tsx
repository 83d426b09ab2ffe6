import { SimpleGrid } from '@chakra-ui/react';
import { useWatch } from 'react-hook-form';
import { z } from 'zod';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { line } from '#shared/domain/common/fields.ts';
import { ModelCheckerResult, verdicts } from '#shared/domain/proofs/proof.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { LinesField, SelectField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import { invalidates } from './result-actions.tsx';

const Entry = ModelCheckerResult.pick({
  contract: true,
  function: true,
  property: true,
  statement: true,
  verdict: true,
  reason: true,
  assumptions: true,
}).extend({ steps: z.array(line(5000)).max(1000) });
type Entry = z.infer<typeof Entry>;

/** Keeps only what goes with the verdict, since the form remembers the fields that it hides. */
function resultOf({ statement, reason, assumptions, steps, ...entry }: Entry): ModelCheckerResult {
  const result = { ...entry, statement: statement || undefined };
  if (entry.verdict === 'valid') return { ...result, assumptions };
  const counterexample =
    entry.verdict === 'invalid' && steps.length > 0
      ? { steps: steps.map((action) => ({ action })), values: [], replayed: false }
      : undefined;
  return { ...result, reason: reason || undefined, counterexample };
}

interface Props {
  /** Those in the matrix, where a cell holds one verdict. */
  results: readonly ModelCheckerResult[];
  onClose(): void;
}

/** Enters a verdict that another prover gave. */
export function ResultDialog({ results, onClose }: Props) {
  const { pid } = useProject();
  const isNew = (entry: Entry) =>
    !results.some((result) =>
      (['contract', 'function', 'property'] as const).every((key) => result[key] === entry[key]),
    );
  const form = useZodForm(Entry.refine(isNew, { path: ['property'], message: 'It has a verdict already' }), {
    contract: '',
    function: '',
    property: '',
    verdict: 'valid',
    assumptions: [],
    steps: [],
  });
  const { control } = form;
  const verdict = useWatch({ control, name: 'verdict' });
  const create = useApiMutation(fvResultApi.create, {
    success: 'Result Added',
    failure: 'Result Creation Failed',
    invalidates,
  });

  return (
    <FormDialog
      title="Add another prover's result"
      action="Add result"
      form={form}
      onSubmit={(entry) => create.mutateAsync({ body: { pid, ...resultOf(entry) } }).then(onClose)}
      onClose={onClose}
    >
      <SimpleGrid columns={2} gap="3">
        <TextField control={control} name="contract" label="Contract" placeholder="Vault" required />
        <TextField control={control} name="function" label="Function" placeholder="withdraw" />
        <TextField control={control} name="property" label="Property" placeholder="stays-solvent" required />
        <SelectField control={control} name="verdict" label="Verdict" options={optionsOf(verdicts)} />
      </SimpleGrid>
      <TextField control={control} name="statement" label="What it says" />
      {verdict === 'valid' ? (
        <LinesField control={control} name="assumptions" label="Assumptions" hint="One to a line" />
      ) : (
        <TextField control={control} name="reason" label={`Why it is ${verdict}`} />
      )}
      {verdict === 'invalid' && (
        <LinesField control={control} name="steps" label="Counterexample" hint="One step to a line" />
      )}
    </FormDialog>
  );
}
