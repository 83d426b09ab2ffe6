import { Box, Button, Flex, Heading, SimpleGrid, Stack } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { categoriesFor, categoryLabels } from '#shared/domain/category.ts';
import { type Finding, findingDefaults, findingLabels, findingStatuses } from '#shared/domain/finding.ts';
import type { Location } from '#shared/domain/location.ts';
import { confidences, severities, severitiesFor } from '#shared/domain/severity.ts';
import { useProject } from '#web/api/project.ts';
import { MultiSelectField, SelectField, SwitchField, TextField } from '#web/ui/form/fields.tsx';
import { confirmDiscard, Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { MarkdownField } from '#web/ui/form/markdown-field.tsx';
import { useUnsavedGuard } from '#web/ui/form/unsaved-guard.ts';
import { modKey } from '#web/ui/hotkeys.ts';
import { optionsOf } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { FindingValues } from './finding-values.ts';
import { AddButton, LocationsField, PentestLocationsField, ReferencesField } from './list-fields.tsx';
import { useCreateFinding, useSaveFinding } from './mutations.ts';
import { textFields, usualTextFields } from './text-fields.ts';

interface EditorProps {
  heading: string;
  action: string;
  initial: FindingValues;
  /** Lines selected in the code beside the editor. */
  offered?: Location;
  warning?: string | false;
  onSubmit: (values: FindingValues) => Promise<void>;
  onCancel: () => void;
}

function Editor({ heading, action, initial, offered, warning, onSubmit, onCancel }: EditorProps) {
  const { type } = useProject();
  const form = useZodForm(FindingValues, initial);
  const {
    control,
    setFocus,
    formState: { isDirty, isSubmitting },
  } = form;
  const [shown, setShown] = useState(() => [
    ...usualTextFields(type),
    ...textFields.filter((name) => initial[name]),
  ]);
  const field = <Name extends keyof FindingValues>(name: Name) => ({
    control,
    name,
    label: findingLabels[name],
  });
  useUnsavedGuard(isDirty && !isSubmitting, true);
  useEffect(() => setFocus('title'), [setFocus]);

  async function cancel() {
    if (!isDirty || (await confirmDiscard())) onCancel();
  }

  return (
    <Form form={form} onSubmit={onSubmit} aria-label={heading} flex="1" minW="0" minH="0" gap="0">
      <Toolbar pe="3" gap="1.5">
        <Heading size="sm" flex="1">
          {heading}
        </Heading>
        <Button size="xs" onClick={cancel}>
          Cancel
        </Button>
        <Button size="xs" type="submit" variant="solid" title={`${modKey} Enter`} loading={isSubmitting}>
          {action}
        </Button>
      </Toolbar>
      <Box overflowY="auto" position="relative">
        <Stack gap="4" maxW="3xl" mx="auto" px="5" pt="4" pb="16">
          <FormError form={form} />
          {warning && <Notice tone="warning">{warning}</Notice>}
          <TextField {...field('title')} required />
          <SimpleGrid columns={3} gap="3">
            <SelectField
              {...field('severity')}
              placeholder="Unrated"
              options={optionsOf(severities, severitiesFor(type))}
            />
            <SelectField {...field('confidence')} options={optionsOf(confidences)} />
            <SelectField {...field('status')} options={optionsOf(findingStatuses)} />
          </SimpleGrid>
          <MultiSelectField
            {...field('category')}
            options={optionsOf(categoryLabels, [...new Set([...categoriesFor(type), ...initial.category])])}
          />
          {(type === 'pentest' || initial.pentestLocations.length > 0) && (
            <PentestLocationsField control={control} />
          )}
          <LocationsField control={control} offered={offered} />
          {textFields
            .filter((name) => shown.includes(name))
            .map((name) => (
              <MarkdownField
                key={name}
                {...field(name)}
                rows={name === 'description' ? 6 : 3}
                hint={name === 'notes' && 'For the team. Clients never see these.'}
              />
            ))}
          <Flex wrap="wrap" gap="1.5" _empty={{ display: 'none' }}>
            {textFields
              .filter((name) => !shown.includes(name))
              .map((name) => (
                <AddButton key={name} onClick={() => setShown([...shown, name])}>
                  {findingLabels[name]}
                </AddButton>
              ))}
          </Flex>
          <ReferencesField control={control} />
          <SwitchField {...field('visible')} label="Include in the report" />
        </Stack>
      </Box>
    </Form>
  );
}

/** `onClose` gets the finding once it is created. */
export function NewFinding({
  location,
  onClose,
}: {
  location?: Location;
  onClose: (created?: Finding) => void;
}) {
  const create = useCreateFinding();
  const [initial] = useState({ ...findingDefaults, title: '', locations: location ? [location] : [] });
  return (
    <Editor
      heading="New finding"
      action="Create finding"
      initial={initial}
      offered={location}
      onSubmit={async (values) => onClose(await create(values))}
      onCancel={onClose}
    />
  );
}

/** `finding` must stay as it was when editing began: a save sends what differs from it. */
export function EditFinding({ finding, onClose }: { finding: Finding; onClose: () => void }) {
  const { save } = useSaveFinding(finding);
  return (
    <Editor
      heading="Edit finding"
      action="Save"
      initial={finding}
      warning={
        Object.keys(finding.review).length > 0 &&
        'This finding has been reviewed. Changing its title, ratings, files or main texts asks for a new review.'
      }
      onSubmit={async (values) => {
        if (await save(finding, values)) onClose();
      }}
      onCancel={onClose}
    />
  );
}
