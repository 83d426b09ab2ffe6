import { Fieldset, SimpleGrid } from '@chakra-ui/react';
import { type Control, useController } from 'react-hook-form';
import type { QuotePatch } from '#shared/contracts/quote.ts';
import { optionLabel, projectOptions } from '#shared/domain/projects/project-options.ts';
import { quoteLabels } from '#shared/domain/quotes/quote.ts';
import { MultiSelectField, NumberField, SelectField, TextField } from '#web/ui/form/fields.tsx';
import { Rows } from '#web/ui/form/rows.tsx';

export interface InputProps {
  control: Control<QuotePatch>;
}

/** What a field component needs to edit one field of a quote. */
export const fieldOf = <Name extends keyof typeof quoteLabels>(control: Control<QuotePatch>, name: Name) => ({
  control,
  name,
  label: quoteLabels[name],
});

const labelled = (values: string[]) => values.map((value) => ({ value, label: optionLabel(value) }));

export const TypeInput = ({ control }: InputProps) => (
  <SelectField {...fieldOf(control, 'type')} options={labelled(['audit', 'pentest', 'incident'])} />
);

export const TagsInput = ({ control }: InputProps) => (
  <MultiSelectField {...fieldOf(control, 'tags')} options={labelled(projectOptions.audit.tags)} creatable />
);

export function EstimationInput({ control }: InputProps) {
  // "min is above max" belongs to the pair, not to either box.
  const { error } = useController({ control, name: 'estimation' }).fieldState;
  return (
    <Fieldset.Root invalid={Boolean(error?.message)}>
      <SimpleGrid columns={2} gap="3">
        <NumberField control={control} name="estimation.min" label="Least days" error="From 0 to 10,000" />
        <NumberField control={control} name="estimation.max" label="Most days" error="From 0 to 10,000" />
      </SimpleGrid>
      <Fieldset.ErrorText mt="1.5!">The least is above the most</Fieldset.ErrorText>
    </Fieldset.Root>
  );
}

export const PriceInput = ({ control }: InputProps) => (
  <SimpleGrid templateColumns="2fr 1fr" gap="3">
    <NumberField {...fieldOf(control, 'price')} error="Give an amount of 0 or more" />
    <TextField {...fieldOf(control, 'currency')} error="Such as USD" />
  </SimpleGrid>
);

export const RepositoryInput = ({ control }: InputProps) => (
  <Rows control={control} name="repository" noun="repository" columns="3fr 2fr" blank={() => ({ url: '' })}>
    {(index) => (
      <>
        <TextField
          control={control}
          name={`repository.${index}.url`}
          label="URL"
          placeholder="https://github.com/owner/repo"
          hideLabel
        />
        <TextField
          control={control}
          name={`repository.${index}.description`}
          label="Description"
          placeholder="Description"
          hideLabel
        />
      </>
    )}
  </Rows>
);

export const BasesInput = ({ control }: InputProps) => (
  <Rows control={control} name="bases" noun="base project" columns="3fr 1fr" blank={() => ({ base: '' })}>
    {(index) => (
      <>
        <TextField
          control={control}
          name={`bases.${index}.base`}
          label="Base project"
          placeholder="A project's name, or a repository"
          hideLabel
        />
        <NumberField
          control={control}
          name={`bases.${index}.loc`}
          label="Lines"
          placeholder="Lines"
          error="A whole number"
          hideLabel
        />
      </>
    )}
  </Rows>
);
