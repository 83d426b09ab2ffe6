import { Flex, Textarea } from '@chakra-ui/react';
import { useEffect } from 'react';
import { z } from 'zod';
import type { CommentDraft } from '#shared/contracts/comment.ts';
import { Passage } from '#shared/domain/comments/passage.ts';
import { text } from '#shared/domain/common/fields.ts';
import { peopleOn } from '#shared/domain/projects/engagement.ts';
import type { OpenEngagement } from '#web/api/project.ts';
import { chosenPassage } from '#web/components/comments/passages.tsx';
import { useDraft } from '#web/components/editing/draft.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { useFocusReturn } from '#web/ui/focus.ts';
import { Field } from '#web/ui/form/field.tsx';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { confirmDiscard } from '#web/ui/form/unsaved-guard.ts';
import { modKey } from '#web/ui/hotkeys.ts';
import { QuotedPassage } from './quoted-passage.tsx';

/** `suggestion` starts as the passage itself, and counts once it differs. */
const Writing = z
  .object({ text, internal: z.boolean(), passage: Passage.nullable(), suggestion: z.string().nullable() })
  .refine((values) => values.text.trim() !== '' || suggestionIn(values) !== undefined, {
    path: ['text'],
    error: 'Required',
  });
type Writing = z.infer<typeof Writing>;

const suggestionIn = ({ passage, suggestion }: { passage: Passage | null; suggestion: string | null }) =>
  passage && suggestion !== null && suggestion !== passage.quote ? suggestion : undefined;

const blank = { text: '', internal: false };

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
  initial?: typeof blank;
  /** It takes the passages that are chosen in the texts at this location. */
  location?: string;
  /** A reply to an internal thread is internal whatever its author says. */
  alwaysInternal?: boolean;
  autoFocus?: boolean;
  /** Resolves to false when the text is to stay in the box. */
  onSubmit: (values: CommentDraft) => Promise<unknown>;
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
  location,
  alwaysInternal,
  autoFocus,
  onSubmit,
  onClose,
}: ComposerProps) {
  const form = useZodForm(Writing, {
    text: initial.text,
    internal: initial.internal,
    passage: null,
    suggestion: null,
  });
  const draft = useDraft(`comment/${engagement.pid}/${draftName}`, form);
  const { isDirty, isSubmitting } = form.formState;
  useFocusReturn();
  useEffect(() => {
    if (autoFocus) form.setFocus('text');
  }, [autoFocus, form]);

  const [passage, suggestion] = form.watch(['passage', 'suggestion']);
  useEffect(
    () =>
      chosenPassage.subscribe(() => {
        const chosen = chosenPassage.get();
        if (!chosen || chosen.location !== location) return;
        // A wording that has been typed stays, as the writer may only be correcting the selection.
        if (suggestionIn(form.getValues()) === undefined) form.setValue('suggestion', null);
        form.setValue('passage', chosen.passage, { shouldDirty: true });
        form.setFocus('text');
        chosenPassage.set(undefined);
      }),
    [form, location],
  );

  function suggest() {
    form.setValue('suggestion', passage?.quote ?? '', { shouldDirty: true });
    requestAnimationFrame(() => form.setFocus('suggestion'));
  }

  async function submit(values: Writing) {
    const { text, internal, passage } = values;
    if (
      (await onSubmit({
        text,
        internal,
        passage: passage ?? undefined,
        suggestion: suggestionIn(values),
      })) === false
    )
      return;
    const typed = form.getValues('text');
    close();
    // The writer may already have begun the next comment, for the same readers.
    if (typed !== text && !onClose)
      form.reset(
        { ...form.getValues(), text: typed.replace(text, ''), internal },
        { keepDefaultValues: true },
      );
  }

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
    <Form form={form} onSubmit={submit} staysOpen={!onClose} onEscape={onClose ? cancel : leaveField} gap="2">
      {passage && location && (
        <Flex align="start" justify="space-between" gap="2">
          <QuotedPassage
            location={location}
            passage={passage}
            suggestion={suggestionIn({ passage, suggestion })}
          />
          {suggestion === null && (
            <Button size="2xs" onClick={suggest}>
              Suggest an edit
            </Button>
          )}
        </Flex>
      )}
      {suggestion !== null && (
        <Field control={form.control} name="suggestion" label="Suggested wording">
          {(field) => (
            <Textarea {...field} value={suggestion} resize="none" css={{ fieldSizing: 'content' }} />
          )}
        </Field>
      )}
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
          {!alwaysInternal && !passage && (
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
