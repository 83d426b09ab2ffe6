import { Box, Heading, Stack } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { useWatch } from 'react-hook-form';
import { type Finding, findingDefaults } from '#shared/domain/findings/finding.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { useProject } from '#web/api/project.ts';
import { DraftNotice, useDraft } from '#web/components/editing/draft.tsx';
import { useUnsavedGuard } from '#web/components/editing/unsaved-guard.ts';
import { Button } from '#web/ui/button.tsx';
import { useFocusReturn } from '#web/ui/focus.ts';
import { confirmDiscard, Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { modKey } from '#web/ui/hotkeys.ts';
import { Toolbar } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { EditorFields } from './editor-fields.tsx';
import { FindingValues } from './finding-values.ts';
import { useCreateFindings, useSaveFinding } from './mutations.ts';
import { isLibrary } from './views.ts';

interface EditorProps {
  heading: string;
  action: string;
  initial: FindingValues & Partial<Pick<Finding, 'fid' | 'rev'>>;
  /** Lines selected in the code beside the editor. */
  offered?: Location;
  warning?: string | false;
  /** `rev` is that of a restored draft. It resolves to undefined when the user goes back to editing. */
  onSubmit: (values: FindingValues, rev?: number) => Promise<Finding | undefined>;
  onClose: (saved?: Finding) => void;
}

function Editor({ heading, action, initial, offered, warning, onSubmit, onClose }: EditorProps) {
  const form = useZodForm(FindingValues, { ...initial, reason: '' });
  const {
    setFocus,
    formState: { isDirty, isSubmitting },
  } = form;
  useFocusReturn();
  useEffect(() => setFocus('title'), [setFocus]);
  // A draft belongs to the lines that it was begun on, whichever are selected when it comes back.
  const prefilled = !initial.fid && initial.locations.length > 0 ? (['locations'] as const) : [];
  const draft = useDraft(`finding/${useProject().pid}/${initial.fid ?? 'new'}`, form, initial.rev, prefilled);
  useUnsavedGuard(isDirty && !isSubmitting, true, draft.clear);

  const [severity, status] = useWatch({ control: form.control, name: ['severity', 'status'] });
  const isRerated = Boolean(initial.fid) && (severity !== initial.severity || status !== initial.status);

  async function submit({ reason, ...values }: FindingValues) {
    const saved = await onSubmit(isRerated && reason ? { ...values, reason } : values, draft.rev);
    if (!saved) return;
    // With nothing left that differs, there is no draft to keep.
    form.reset(form.getValues());
    draft.clear();
    onClose(saved);
  }

  async function cancel() {
    if (isDirty && !(await confirmDiscard())) return;
    draft.discard();
    onClose();
  }

  return (
    <Form
      form={form}
      onSubmit={submit}
      onEscape={cancel}
      aria-label={heading}
      flex="1"
      minW="0"
      minH="0"
      gap="0"
    >
      <Toolbar pe="3" gap="1.5">
        <Heading size="sm" flex="1">
          {heading}
        </Heading>
        <Button size="xs" title="Esc" onClick={cancel}>
          Cancel
        </Button>
        <Button size="xs" type="submit" variant="solid" title={`${modKey} Enter`} loading={isSubmitting}>
          {action}
        </Button>
      </Toolbar>
      <Box overflowY="auto" position="relative">
        <Stack gap="4" maxW="3xl" mx="auto" px="5" pt="4" pb="16">
          <FormError form={form} />
          <DraftNotice draft={draft} />
          {warning && <Notice tone="warning">{warning}</Notice>}
          <EditorFields form={form} offered={offered} asksReason={isRerated} />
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
  const create = useCreateFindings();
  const type = isLibrary(useProject()) ? 'preset' : 'finding';
  const [initial] = useState<FindingValues>({
    ...findingDefaults,
    title: '',
    type,
    locations: location ? [location] : [],
  });
  return (
    <Editor
      heading="New finding"
      action="Create finding"
      initial={initial}
      offered={location}
      onSubmit={async (values) => (await create([values]))[0]}
      onClose={onClose}
    />
  );
}

export function EditFinding({ finding, onClose }: { finding: Finding; onClose: () => void }) {
  // As it was when editing began: a save sends what differs from it.
  const [opened] = useState(finding);
  const { save } = useSaveFinding(opened);
  return (
    <Editor
      heading="Edit finding"
      action="Save"
      initial={opened}
      warning={
        Object.keys(opened.review).length > 0 &&
        'This finding has been reviewed. Changing its title, ratings, files or main texts asks for a new review.'
      }
      onSubmit={(values, rev = opened.rev) => save({ ...opened, rev }, values)}
      onClose={onClose}
    />
  );
}
