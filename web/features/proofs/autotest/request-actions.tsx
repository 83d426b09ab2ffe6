import { Flex, Stack, Text } from '@chakra-ui/react';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { previewApi } from '#shared/contracts/report.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { requestStatuses, type StoredRequest } from '#shared/domain/proofs/autotest.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';

export const invalidates = [autotestApi.list, previewApi.content];

export const useStatusChange = () =>
  useApiMutation(autotestApi.update, { failure: 'Status Update Failed', invalidates });

/** A request's status, and the means to change it. */
export function RequestActions({
  request: { pid, rid, status, outcome, author },
}: {
  request: StoredRequest;
}) {
  const update = useStatusChange();
  const remove = useApiMutation(autotestApi.delete, {
    success: 'Property Deleted',
    failure: 'Property Deletion Failed',
    invalidates,
  });
  const [mayEdit, nameOf] = [useMay('author'), useNameOf()];
  const shown = update.isPending ? update.variables.body.status : status;

  async function askToDelete() {
    const message = 'It will no longer be tested, and leaves later reports.';
    if (await confirm({ title: 'Delete this property?', message, action: 'Delete', danger: true }))
      remove.mutate({ params: { pid }, query: { rid } });
  }

  return (
    <Stack gap="1.5" py="3" borderYWidth="1px">
      <Flex role="group" aria-label="Status" gap="1" wrap="wrap">
        {keysOf(requestStatuses).map((each) => (
          <Button
            key={each}
            size="xs"
            variant={each === shown ? 'subtle' : 'ghost'}
            aria-pressed={each === shown}
            disabled={!mayEdit || (each === 'published' && outcome === 'untested')}
            onClick={() => update.mutate({ params: { pid }, body: { rids: [rid], status: each } })}
          >
            {requestStatuses[each].label}
          </Button>
        ))}
        {mayEdit && author && (
          <Button size="xs" variant="ghost" ms="auto" onClick={askToDelete}>
            Delete
          </Button>
        )}
      </Flex>
      <Text color="fg.muted" textStyle="xs">
        {requestStatuses[shown].meaning} {author && `Written by ${nameOf(author)}.`}
      </Text>
    </Stack>
  );
}
