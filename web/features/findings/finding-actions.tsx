import { Menu, Portal, Spacer } from '@chakra-ui/react';
import {
  Check,
  ChevronDown,
  ChevronUp,
  Ellipsis,
  Hash,
  Library,
  Link2,
  Trash2,
  Undo2,
  X,
} from 'lucide-react';
import { useState } from 'react';
import {
  awaitsTriage,
  type Finding,
  isDismissed,
  isReported,
  type Triage,
} from '#shared/domain/findings/finding.ts';
import { referenceTo } from '#shared/domain/findings/references.ts';
import { mayEditLibrary, mayReview } from '#shared/domain/people/access.ts';
import { useMe } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { IconButton } from '#web/ui/button.tsx';
import { copy } from '#web/ui/copy.ts';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { KeyButton } from '#web/ui/key-button.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { BulkActions } from './bulk-actions.tsx';
import type { Commands } from './commands.ts';
import { ReviewActions } from './review-actions.tsx';
import { SavePresetDialog } from './save-preset-dialog.tsx';
import type { Selection } from './selection.ts';
import { isLibrary } from './views.ts';

function Stepper({ selection: { rows, at, open } }: { selection: Selection }) {
  const step = (by: number) => rows[at + by] && (() => open(rows[at + by]));
  const [previous, next] = [step(-1), step(1)];
  useHotkeys({ k: previous, j: next });
  return (
    <>
      <Count hideBelow="xl" whiteSpace="nowrap">
        {at >= 0 && `${at + 1} of ${rows.length}`}
      </Count>
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Previous finding"
        title="Previous finding (K)"
        disabled={!previous}
        onClick={previous}
      >
        <ChevronUp />
      </IconButton>
      <IconButton
        size="xs"
        variant="ghost"
        ms="-1.5"
        aria-label="Next finding"
        title="Next finding (J)"
        disabled={!next}
        onClick={next}
      >
        <ChevronDown />
      </IconButton>
    </>
  );
}

interface ActionsProps {
  selection: Selection;
  commands: Commands;
}

/** What the user may do with the open finding, and nothing that they may not. */
function OwnActions({ finding, selection, commands }: ActionsProps & { finding: Finding }) {
  const me = useMe();
  const project = useProject();
  const mayAuthor = useMay('author');
  const triages = mayAuthor && !isLibrary(project);
  const reviews = triages && mayReview(me, project, finding) && isReported(finding);
  const [preset, setPreset] = useState<Finding>();
  const link = location.origin + paths.findings(finding.pid, { fid: finding.fid });
  const onTriage = (status: Triage['status']) => commands.triage([finding], status);

  return (
    <>
      {mayAuthor && !finding.visible && (
        <KeyButton
          hotkey="v"
          variant={awaitsTriage(finding) ? 'solid' : 'outline'}
          onClick={() => onTriage('valid')}
        >
          <Check /> Valid
        </KeyButton>
      )}
      {reviews && (
        <ReviewActions
          key={finding.fid}
          finding={finding}
          onReviewed={() => selection.view === 'review' && selection.moveOn([finding])}
        />
      )}
      {triages && !isDismissed(finding) && (
        <KeyButton hotkey="x" onClick={() => onTriage('invalid')}>
          <X /> Invalid
        </KeyButton>
      )}
      {mayAuthor && (
        <KeyButton hotkey="e" onClick={() => selection.edit(finding.fid)}>
          Edit
        </KeyButton>
      )}
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <IconButton size="xs" variant="ghost" aria-label="More actions on the finding">
            <Ellipsis />
          </IconButton>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content>
              <Menu.Item value="link" onSelect={() => copy(link, 'Link')}>
                <Link2 /> Copy link
              </Menu.Item>
              {triages && (
                <Menu.Item value="reference" onSelect={() => copy(referenceTo(finding), 'Reference')}>
                  <Hash /> Copy reference for a text
                </Menu.Item>
              )}
              {triages && !awaitsTriage(finding) && (
                <Menu.Item value="pending" onSelect={() => onTriage('pending')}>
                  <Undo2 /> Send back to triage <Menu.ItemCommand>T</Menu.ItemCommand>
                </Menu.Item>
              )}
              {mayEditLibrary(me) && !isLibrary(project) && (
                <Menu.Item value="preset" onSelect={() => setPreset(finding)}>
                  <Library /> Save to the library
                </Menu.Item>
              )}
              {mayAuthor && (
                <Menu.Item value="delete" color="fg.error" onSelect={() => commands.remove([finding])}>
                  <Trash2 /> Delete <Menu.ItemCommand>#</Menu.ItemCommand>
                </Menu.Item>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {preset && <SavePresetDialog finding={preset} onClose={() => setPreset(undefined)} />}
    </>
  );
}

/** The actions on the open finding or, while rows are ticked, on those. */
export function FindingActions({ selection, commands }: ActionsProps) {
  const { current, ticked } = selection;
  const mayAuthor = useMay('author');
  const chosen = ticked.length > 0 || !current ? ticked : [current];
  const once = (action: () => void) =>
    mayAuthor && chosen.length > 0 && (({ repeat }: KeyboardEvent) => repeat || action());
  useHotkeys({ t: once(() => commands.triage(chosen, 'pending')), '#': once(() => commands.remove(chosen)) });
  if (chosen.length === 0) return null;
  return (
    <Toolbar gap="1.5" pe="3" py="1" flexWrap="wrap" bg={ticked.length > 0 ? 'accent.subtle' : undefined}>
      {current && ticked.length === 0 ? (
        <OwnActions finding={current} selection={selection} commands={commands} />
      ) : (
        <BulkActions ticked={ticked} commands={commands} />
      )}
      <Spacer />
      <Stepper selection={selection} />
    </Toolbar>
  );
}
