import { RadioGroup, Stack } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import { useState } from 'react';
import { z } from 'zod';
import { keysOf, text } from '#shared/domain/common/fields.ts';
import { type Finding, type Review, reviewStatuses } from '#shared/domain/findings/finding.ts';
import { outdatedOn } from '#shared/domain/findings/review.ts';
import { statusOf } from '#web/api/client.ts';
import { useMe } from '#web/api/people.ts';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import { KeyButton } from '#web/ui/key-button.tsx';
import { useReview } from './mutations.ts';

const verdicts = optionsOf({ approved: 'Approve', disputed: 'Request changes', rejected: 'Reject' });

const Verdict = z
  .object({ status: z.enum(keysOf(reviewStatuses)), note: text })
  .refine(({ status, note }) => status === 'approved' || note.trim(), {
    path: ['note'],
    error: 'Tell the author why',
  });

function ReviewDialog({
  onSubmit,
  onClose,
}: {
  onSubmit: (verdict: Review) => unknown;
  onClose: () => void;
}) {
  const form = useZodForm(Verdict, { status: 'disputed', note: '' });
  return (
    <FormDialog
      title="Review the finding"
      action="Submit review"
      form={form}
      onSubmit={onSubmit}
      onClose={onClose}
    >
      <MarkdownField control={form.control} name="note" label="Note" rows={4} />
      <RadioGroup.Root
        aria-label="Verdict"
        value={form.watch('status')}
        onValueChange={({ value }) => form.setValue('status', Verdict.shape.status.parse(value))}
      >
        <Stack direction="row" gap="5">
          {verdicts.map(({ value, label }) => (
            <RadioGroup.Item key={value} value={value} cursor="pointer">
              <RadioGroup.ItemHiddenInput />
              <RadioGroup.ItemIndicator />
              <RadioGroup.ItemText>{label}</RadioGroup.ItemText>
            </RadioGroup.Item>
          ))}
        </Stack>
      </RadioGroup.Root>
    </FormDialog>
  );
}

/** Approval in one key, and a dialog for any verdict with a note. */
export function ReviewActions({ finding, onReviewed }: { finding: Finding; onReviewed: () => void }) {
  const review = useReview();
  // The finding as it was read. The screen behind the dialog follows colleagues' edits, and the verdict must not.
  const [writing, setWriting] = useState<Finding>();
  const { email } = useMe();
  const approved = finding.review[email]?.status === 'approved' && !outdatedOn(finding).includes(email);

  async function submit(verdict: Review) {
    await review.mutateAsync({ finding: writing ?? finding, verdict }).catch((error: unknown) => {
      // Now that the reviewer has been told of the change, a second press may go through with the same note.
      if (statusOf(error) === 409) setWriting(finding);
      throw error;
    });
    setWriting(undefined);
    onReviewed();
  }

  return (
    <>
      {!approved && (
        <KeyButton
          hotkey="a"
          variant="solid"
          loading={review.isPending}
          onClick={() =>
            review.mutate({ finding, verdict: { status: 'approved' } }, { onSuccess: onReviewed })
          }
        >
          <Check /> Approve
        </KeyButton>
      )}
      <KeyButton hotkey="r" onClick={() => setWriting(finding)}>
        Review
      </KeyButton>
      {writing && <ReviewDialog onSubmit={submit} onClose={() => setWriting(undefined)} />}
    </>
  );
}
