import { Span } from '@chakra-ui/react';
import { Check, Trash2, Undo2, X } from 'lucide-react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { IconButton } from '#web/ui/button.tsx';
import { KeyButton } from '#web/ui/key-button.tsx';
import type { Commands } from './commands.ts';

/** What can be done to all the ticked rows at once. */
export function BulkActions({ ticked, commands }: { ticked: Finding[]; commands: Commands }) {
  return (
    <>
      <Span role="status" me="1.5" fontWeight="medium" whiteSpace="nowrap">
        {ticked.length.toLocaleString('en-US')} selected
      </Span>
      <KeyButton hotkey="v" onClick={() => commands.triage(ticked, 'valid')}>
        <Check /> Valid
      </KeyButton>
      <KeyButton hotkey="x" onClick={() => commands.triage(ticked, 'invalid')}>
        <X /> Invalid
      </KeyButton>
      <KeyButton hotkey="e" onClick={() => commands.edit(ticked)}>
        Edit
      </KeyButton>
      <KeyButton hotkey="m" disabled={ticked.length < 2} onClick={() => commands.merge(ticked)}>
        Merge
      </KeyButton>
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Send back to triage"
        title="Send back to triage (T)"
        onClick={() => commands.triage(ticked, 'pending')}
      >
        <Undo2 />
      </IconButton>
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Delete"
        title="Delete (#)"
        onClick={() => commands.remove(ticked)}
      >
        <Trash2 />
      </IconButton>
    </>
  );
}
