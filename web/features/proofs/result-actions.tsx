import { Flex, Stack, Text, Textarea } from '@chakra-ui/react';
import { type ReactNode, useEffect, useState } from 'react';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { previewApi } from '#shared/contracts/report.ts';
import { type FvResult, fvResultFields, fvResultTitle } from '#shared/domain/proofs/fv-result.ts';
import { api } from '#web/api/client.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay } from '#web/api/project.ts';
import { useSave } from '#web/api/save.ts';
import { DraftNotice, useDraft } from '#web/components/editing/draft.tsx';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Form, useZodForm } from '#web/ui/form/form.tsx';
import { beginSave } from '#web/ui/form/saving.ts';

export const invalidates = [fvResultApi.list, previewApi.content];
const failure = 'Result Update Failed';

/** Whether the report includes these results. */
export function InReport({ results, label }: { results: FvResult[]; label: string }) {
  const show = useApiMutation(fvResultApi.show, { failure, invalidates });
  const mayEdit = useMay('author');
  const [first] = results;
  const count = results.filter(({ visible }) => visible).length;
  return (
    first && (
      <Flex
        as="label"
        display="inline-flex"
        align="center"
        gap="1.5"
        textStyle="xs"
        color="fg.muted"
        whiteSpace="nowrap"
      >
        <CheckBox
          aria-label={`In report: ${label}`}
          checked={show.isPending ? show.variables.body.visible : count === results.length}
          mixed={count > 0 && count < results.length}
          disabled={!mayEdit}
          onChange={({ target }) =>
            show.mutate({
              params: { pid: first.pid },
              body: { rids: results.map(({ rid }) => rid), visible: target.checked },
            })
          }
        />
        In report
      </Flex>
    )
  );
}

const Commented = fvResultFields.pick({ comment: true });

/** The comment is kept as a draft, since a click on another result takes the box away. */
function CommentForm({ result, children }: { result: FvResult; children: ReactNode }) {
  const { pid, rid } = result;
  const [opened, setOpened] = useState(result);
  const form = useZodForm(Commented, { comment: opened.comment });
  const { isDirty, isSubmitting } = form.formState;
  const draft = useDraft(`proof/${pid}/${rid}`, form, opened.rev);
  const { save } = useSave<{ comment: string }, FvResult>({
    send: (patch) => api.call(fvResultApi.update, { body: { pid, rid, ...patch } }),
    labels: { comment: 'Comment for the report' },
    success: 'Comment Saved',
    failure,
    invalidates,
  });
  useEffect(() => {
    if (isDirty || isSubmitting || result.rev <= opened.rev) return;
    setOpened(result);
    form.reset({ comment: result.comment });
  });

  async function submit(values: { comment: string }) {
    const finish = beginSave(form);
    const saved = await save({ ...opened, rev: draft.rev ?? opened.rev }, values);
    if (!saved) return;
    setOpened(saved);
    finish({ comment: saved.comment });
  }

  return (
    <Form form={form} onSubmit={submit} staysOpen gap="2">
      <DraftNotice draft={draft} />
      <Textarea
        {...form.register('comment')}
        aria-label="Comment for the report"
        placeholder="Comment for the report"
        rows={2}
      />
      <Flex align="center" gap="2">
        {children}
        <Button size="xs" type="submit" disabled={!isDirty} loading={isSubmitting}>
          Save comment
        </Button>
      </Flex>
    </Form>
  );
}

/** What an auditor adds to a result. */
export function ResultActions({ result }: { result: FvResult }) {
  const { pid, rid, tid, author } = result;
  const remove = useApiMutation(fvResultApi.delete, {
    success: 'Result Deleted',
    failure: 'Result Deletion Failed',
    invalidates,
  });
  const nameOf = useNameOf();
  const origin = author && <Text color="fg.muted">Entered or changed by {nameOf(author)}.</Text>;
  if (!useMay('author'))
    return (
      <>
        {origin}
        {result.comment && <Text whiteSpace="pre-wrap">{result.comment}</Text>}
      </>
    );

  async function askToDelete() {
    const message = `${fvResultTitle(result)} leaves the matrix and later reports.${tid ? ' Running its check again brings it back.' : ''}`;
    if (await confirm({ title: 'Delete this result?', message, action: 'Delete', danger: true }))
      remove.mutate({ query: { pid, rid } });
  }

  return (
    <Stack gap="2" pt="3" borderTopWidth="1px">
      {origin}
      <CommentForm key={rid} result={result}>
        <InReport results={[result]} label="this result" />
        <Button size="xs" variant="ghost" ms="auto" onClick={askToDelete}>
          Delete
        </Button>
      </CommentForm>
    </Stack>
  );
}
