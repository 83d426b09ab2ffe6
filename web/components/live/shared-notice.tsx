import { Flex } from '@chakra-ui/react';
import { useMe, useNameOf } from '#web/api/people.ts';
import { Button } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Notice } from '#web/ui/states.tsx';
import type { Shared } from './use-shared-draft.ts';

/** Says when typing doesn't reach the server. */
export function SharedNotice({ shared: { status, isOpen, reason } }: { shared: Shared }) {
  if (status === 'ended')
    return <Notice tone="error">{reason}. Copy what you need from this page before you leave it.</Notice>;
  if (status !== 'cut') return null;
  return (
    <Notice tone="warning">
      The server can't be reached.{' '}
      {isOpen
        ? 'Keep writing: your words stay in this browser, and are sent when it is back.'
        : 'The texts open when it is back.'}
    </Notice>
  );
}

/** For an editor's toolbar: whose words Save would store, and the way to drop them. */
export function UnsavedWords({ shared: { isDirty, writers, discard } }: { shared: Shared }) {
  const nameOf = useNameOf();
  const { email } = useMe();
  if (!isDirty || writers.length === 0) return null;
  const names = new Intl.ListFormat('en').format(
    writers.map((writer) => (writer === email ? 'you' : nameOf(writer))),
  );

  async function askToDiscard() {
    const message = `The texts go back to how they were last saved, for everyone. What ${names} wrote since then is dropped.`;
    if (await confirm({ title: 'Discard the draft?', message, action: 'Discard', danger: true })) discard();
  }

  return (
    <Flex align="center" gap="1" minW="0" textStyle="xs" color="fg.muted">
      <Flex
        as="span"
        display="block"
        truncate
        title={`Kept as a shared draft until someone saves. Written by ${names}.`}
      >
        Unsaved changes by {names}
      </Flex>
      <Button size="xs" variant="ghost" color="fg.muted" onClick={askToDiscard}>
        Discard draft
      </Button>
    </Flex>
  );
}
