import { Box, Flex, Grid, Span, Stack } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { type Control, type UseFormReturn, useController, useFormState, useWatch } from 'react-hook-form';
import { checkName } from '#shared/catalogue/check-name.ts';
import { type CheckId, checks, checksIn } from '#shared/catalogue/checks.ts';
import { type CheckCategory, checkCategories } from '#shared/catalogue/definition.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { type Choices, chosenIn } from './check-choices.ts';
import { ParameterField } from './parameter-field.tsx';

function CheckChoice({ id, control }: { id: CheckId; control: Control<Choices> }) {
  const { description, languages = [], autorun, env } = checks[id];
  const name = checkName(id);
  const { field } = useController({ control, name: `checks.${id}.run` });
  return (
    <Box>
      <Flex as="label" gap="2.5" px="3" py="2.5" cursor="pointer">
        <CheckBox mt="3px" checked={field.value} onChange={({ target }) => field.onChange(target.checked)} />
        <span>
          <Span fontWeight="medium" me="1">
            {name}
          </Span>{' '}
          <Count>{[id, ...languages, ...(autorun ? ['automatic'] : [])].join(' · ')}</Count>
          <Span display="block" color="fg.muted">
            {description}
          </Span>
        </span>
      </Flex>
      {field.value && env.length > 0 && (
        <Grid
          role="group"
          aria-label={`Parameters of ${name}`}
          templateColumns="1fr 1fr"
          ps="9"
          pe="3"
          pb="3"
          gap="3"
        >
          {env.map((parameter) => (
            <ParameterField
              key={parameter.name}
              parameter={parameter}
              control={control}
              name={`checks.${id}.env.${parameter.name}`}
            />
          ))}
        </Grid>
      )}
    </Box>
  );
}

/** The checks by category. A choice stands while another category is open. */
export function CheckCatalogue({ form: { control, setValue } }: { form: UseFormReturn<Choices> }) {
  const [category, setCategory] = useState<CheckCategory>('all-checks');
  const chosen = chosenIn({ checks: useWatch({ control, name: 'checks' }) });
  // What was chosen before the catalogue opened must be in sight.
  const [offered] = useState(chosen);
  const shown = checksIn(category).toSorted(
    (a, b) => Number(offered.includes(b)) - Number(offered.includes(a)),
  );
  const isAll = shown.every((id) => chosen.includes(id));

  // A parameter at fault must not stay out of sight, in another category.
  const { errors, submitCount } = useFormState({ control });
  const hasHiddenFault = chosen.some((id) => errors.checks?.[id] && !shown.includes(id));
  const [faultsShownAt, setFaultsShownAt] = useState(0);
  useEffect(() => {
    if (submitCount === faultsShownAt) return;
    setFaultsShownAt(submitCount);
    if (hasHiddenFault) setCategory('all-checks');
  }, [submitCount, faultsShownAt, hasHiddenFault]);

  return (
    <Flex gap="3" h="min(27rem, 52vh)" flexShrink="0">
      <Stack role="group" aria-label="Category" w="12rem" gap="0.5" flexShrink="0">
        {keysOf(checkCategories).map((each) => {
          const all = checksIn(each);
          const ticked = all.filter((id) => chosen.includes(id)).length;
          return (
            <Button
              key={each}
              justifyContent="space-between"
              variant={each === category ? 'subtle' : 'ghost'}
              aria-pressed={each === category}
              onClick={() => setCategory(each)}
            >
              {checkCategories[each]} <Count>{ticked > 0 ? `${ticked}/${all.length}` : all.length}</Count>
            </Button>
          );
        })}
        <Button
          mt="auto"
          size="xs"
          onClick={() => {
            for (const id of shown) setValue(`checks.${id}.run`, !isAll, { shouldDirty: true });
          }}
        >
          {isAll ? 'Clear' : 'Choose'} these {shown.length}
        </Button>
      </Stack>
      <Panel key={category} flex="1" overflowY="auto" position="relative" divideY="1px">
        {shown.map((id) => (
          <CheckChoice key={id} id={id} control={control} />
        ))}
      </Panel>
    </Flex>
  );
}
