import { Flex, Stack, Text, Textarea } from '@chakra-ui/react';
import { useState } from 'react';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { previewApi } from '#shared/contracts/report.ts';
import { type FvResult, fvResultTitle } from '#shared/domain/proofs/fv-result.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { confirm } from '#web/ui/dialog.tsx';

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

/** What an auditor adds to a result. */
export function ResultActions({ result }: { result: FvResult }) {
  const { pid, rid, tid, rev, author } = result;
  const [comment, setComment] = useState(result.comment);
  const update = useApiMutation(fvResultApi.update, { success: 'Comment Saved', failure, invalidates });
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
      <Textarea
        aria-label="Comment for the report"
        placeholder="Comment for the report"
        rows={2}
        value={comment}
        onChange={({ target }) => setComment(target.value)}
      />
      <Flex align="center" gap="2">
        <InReport results={[result]} label="this result" />
        <Button size="xs" variant="ghost" ms="auto" onClick={askToDelete}>
          Delete
        </Button>
        <Button
          size="xs"
          disabled={comment === result.comment}
          loading={update.isPending}
          onClick={() => update.mutate({ body: { pid, rid, rev, comment } })}
        >
          Save comment
        </Button>
      </Flex>
    </Stack>
  );
}
