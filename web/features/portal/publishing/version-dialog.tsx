import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { useState } from 'react';
import { commentApi } from '#shared/contracts/comment.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { credentialsInReport } from '#shared/domain/pentests/credentials.ts';
import { conversationIn, outward, type Published } from '#shared/domain/portal/portal.ts';
import type { VersionHeader } from '#shared/domain/reports/report.ts';
import { api } from '#web/api/client.ts';
import { useAction, useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useApiList } from '#web/api/queries.ts';
import { mayLeaveWith } from '#web/components/findings/credentials.tsx';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { invalidates } from './queries.ts';

interface VersionDialogProps {
  version: VersionHeader;
  published: Published;
  onClose: () => void;
}

/** Publishes a version, with those of its comments that are ticked. None is, to begin with. */
export function VersionDialog({
  version: { pid, version, findingCount },
  published,
  onClose,
}: VersionDialogProps) {
  const params = { pid, version: String(version) };
  const nameOf = useNameOf();
  const comments = useApiList(commentApi.listOnVersion, { params }).data ?? [];
  const seen = new Set([...published.comments, ...conversationIn(comments)].map(({ id }) => id));
  const offered = outward(comments).filter(({ id }) => !seen.has(id));
  const isOut = published.versions.some((each) => each.version === version);
  const [chosen, setChosen] = useState<readonly string[]>([]);
  const publish = useApiMutation(publishingApi.version, {
    success: ({ length }) => (length > 0 ? `${countOf(length, 'Comment')} Updated` : 'Version Published'),
    failure: 'Comments Publish Failed',
    invalidates,
    onSuccess: onClose,
  });
  const publishChecked = useAction(
    async () => {
      const left = isOut ? [] : credentialsInReport(await api.call(versionApi.get, { params }));
      if (await mayLeaveWith(left, 'Publish')) publish.mutate({ params, body: chosen.map((id) => ({ id })) });
    },
    { failure: 'Comments Publish Failed' },
  );
  return (
    <Dialog title={`Publish ${isOut ? 'comments on ' : ''}version ${version}`} onClose={onClose}>
      <DialogBody>
        <Text color="fg.muted">
          {isOut
            ? 'The client has this version already.'
            : `The client gets its PDF and Word files, with its ${countOf(findingCount, 'finding')}.`}
          {isOut && offered.length === 0 && ' It has no further comment that they may see.'}
          {offered.length > 0 && ' Tick the comments that they should see too.'}
        </Text>
        <Stack gap="2" hidden={offered.length === 0}>
          {offered.map(({ id, author, text }) => (
            <Flex key={id} as="label" align="baseline" gap="2" cursor="pointer">
              <CheckBox
                checked={chosen.includes(id)}
                onChange={({ target }) =>
                  setChosen(target.checked ? [...chosen, id] : chosen.filter((each) => each !== id))
                }
              />
              <Span lineClamp="3">
                <Span fontWeight="medium">{nameOf(author)}:</Span> {text}
              </Span>
            </Flex>
          ))}
        </Stack>
      </DialogBody>
      <DialogFooter>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="solid"
          disabled={isOut && chosen.length === 0}
          loading={publishChecked.isPending || publish.isPending}
          onClick={() => publishChecked.mutate()}
        >
          Publish
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
