import { Flex } from '@chakra-ui/react';
import { useEffect } from 'react';
import type { z } from 'zod';
import { commentFields } from '#shared/domain/comments/comment.ts';
import { peopleOn } from '#shared/domain/projects/engagement.ts';
import type { OpenEngagement } from '#web/api/project.ts';
import { useDraft } from '#web/components/editing/draft.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { useFocusReturn } from '#web/ui/focus.ts';
import { confirmDiscard, Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { modKey } from '#web/ui/hotkeys.ts';

const Writing = commentFields.pick({ text: true, internal: true });
type Writing = z.infer<typeof Writing>;

const blank: Writing = { text: '', internal: false };

/** Hands the keys back to the page, and keeps what was typed. */
function leaveField() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

interface ComposerProps {
  engagement: OpenEngagement;
  /** Tells this box's draft from those of the project's other comments. */
  draftName: string;
  label: string;
  placeholder?: string;
  action: string;
  /** The button's label while the comment is marked internal, if that changes what it does. */
  internalAction?: string;
  initial?: Writing;
  /** A reply to an internal thread is internal whatever its author says. */
  alwaysInternal?: boolean;
  autoFocus?: boolean;
  /** Resolves to false when the text is to stay in the box. */
  onSubmit: (values: Writing) => Promise<unknown>;
  onClose?: () => void;
}

/** One quiet line, until there is something to send. */
export function Composer({
  engagement,
  draftName,
  label,
  placeholder,
  action,
  internalAction,
  initial = blank,
  alwaysInternal,
  autoFocus,
  onSubmit,
  onClose,
}: ComposerProps) {
  const form = useZodForm(Writing, { text: initial.text, internal: initial.internal });
  const draft = useDraft(`comment/${engagement.pid}/${draftName}`, form);
  const { isDirty, isSubmitting } = form.formState;
  useFocusReturn();
  useEffect(() => {
    if (autoFocus) form.setFocus('text');
  }, [autoFocus, form]);

  function close() {
    draft.discard();
    if (onClose) onClose();
    // The button that was pressed goes with the text.
    else form.setFocus('text');
  }

  async function cancel() {
    if (!isDirty || (await confirmDiscard())) close();
  }

  return (
    <Form
      form={form}
      onSubmit={async (values) => (await onSubmit(values)) === false || close()}
      onEscape={onClose ? cancel : leaveField}
      gap="2"
    >
      <MarkdownField
        control={form.control}
        name="text"
        label={label}
        hideLabel
        rows={1}
        placeholder={placeholder}
        people={peopleOn(engagement)}
      />
      <FormError form={form} />
      {(isDirty || onClose) && (
        <Flex align="center" gap="1.5">
          {!alwaysInternal && (
            <Flex
              as="label"
              align="center"
              gap="1.5"
              color="fg.muted"
              cursor="pointer"
              title="Never published to the client"
            >
              <CheckBox
                checked={form.watch('internal')}
                onChange={({ target }) => form.setValue('internal', target.checked, { shouldDirty: true })}
              />
              Internal
            </Flex>
          )}
          <Button size="xs" ms="auto" onClick={cancel}>
            Cancel
          </Button>
          <Button size="xs" type="submit" variant="solid" title={`${modKey} Enter`} loading={isSubmitting}>
            {form.watch('internal') ? (internalAction ?? action) : action}
          </Button>
        </Flex>
      )}
    </Form>
  );
}
