import { Input, Kbd, Stack } from '@chakra-ui/react';
import { type KeyboardEvent, useState } from 'react';
import { countOf } from '#shared/domain/common/format.ts';
import { invalidReasons } from '#shared/domain/findings/finding.ts';
import { ask } from '#web/ui/ask.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';

function ReasonDialog({ count, answer }: { count: number; answer: (reason?: string) => void }) {
  const [other, setOther] = useState('');
  // A quick typist's digit comes before the dialog has the focus.
  useHotkeys(Object.fromEntries(invalidReasons.map((reason, index) => [index + 1, () => answer(reason)])));

  function onKeyDown({ key, target }: KeyboardEvent) {
    const reason =
      target instanceof HTMLInputElement ? key === 'Enter' && other.trim() : invalidReasons[Number(key) - 1];
    if (reason) answer(reason);
  }

  return (
    <Dialog
      size="xs"
      title={count === 1 ? 'Why is it invalid?' : `Why are ${countOf(count, 'finding')} invalid?`}
      onClose={() => answer()}
    >
      <DialogBody>
        <Stack gap="0.5" mx="-2" onKeyDown={onKeyDown}>
          {invalidReasons.map((reason, index) => (
            <Button
              key={reason}
              data-autofocus={index === 0 || undefined}
              variant="ghost"
              px="2"
              justifyContent="space-between"
              fontWeight="normal"
              aria-keyshortcuts={String(index + 1)}
              onClick={() => answer(reason)}
            >
              {reason}
              <Kbd aria-hidden>{index + 1}</Kbd>
            </Button>
          ))}
          <Input
            mt="2"
            px="2"
            aria-label="Another reason"
            placeholder="Another reason, then Enter"
            maxLength={1000}
            value={other}
            onChange={({ target }) => setOther(target.value)}
          />
        </Stack>
      </DialogBody>
    </Dialog>
  );
}

/** Resolves to the reason, or to undefined if the user backs out. */
export const askWhyInvalid = (count: number) =>
  ask<string | undefined>((answer) => <ReasonDialog count={count} answer={answer} />);
