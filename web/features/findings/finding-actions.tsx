import { IconButton, Menu, Portal, Spacer } from '@chakra-ui/react';
import { Check, ChevronDown, ChevronUp, Ellipsis, Link2, Trash2, Undo2, X } from 'lucide-react';
import { mayReview } from '#shared/domain/access.ts';
import { awaitsTriage, type Finding, isReported, type Triage } from '#shared/domain/finding.ts';
import { useMe } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { copy } from '#web/ui/copy.ts';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { KeyButton } from '#web/ui/key-button.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { paths } from '#web/ui/paths.ts';
import { Count } from '#web/ui/tag.tsx';
import { useDeleteFinding } from './mutations.ts';
import { ReviewActions } from './review-actions.tsx';
import type { Selection } from './selection.ts';
import { isDismissed } from './views.ts';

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

interface FindingActionsProps {
  finding: Finding;
  selection: Selection;
  onTriage: (status: Triage['status']) => void;
  /** While rows are ticked, the triage keys are theirs. */
  bulk: boolean;
  onEdit: () => void;
}

/** What the user may do with the open finding, and nothing that they may not. */
export function FindingActions({ finding, selection, onTriage, bulk, onEdit }: FindingActionsProps) {
  const mayAuthor = useMay('author');
  const reviews = mayReview(useMe(), useProject(), finding) && isReported(finding);
  const remove = useDeleteFinding();
  const link = location.origin + paths.findings(finding.pid, { fid: finding.fid });

  return (
    <Toolbar gap="1.5" pe="3">
      {mayAuthor && !finding.visible && (
        <KeyButton
          hotkey="v"
          variant={awaitsTriage(finding) ? 'solid' : 'outline'}
          disabled={bulk}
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
      {mayAuthor && !isDismissed(finding) && (
        <KeyButton hotkey="x" disabled={bulk} onClick={() => onTriage('invalid')}>
          <X /> Invalid
        </KeyButton>
      )}
      {mayAuthor && (
        <KeyButton hotkey="e" onClick={onEdit}>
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
              {mayAuthor && !awaitsTriage(finding) && (
                <Menu.Item value="pending" onSelect={() => onTriage('pending')}>
                  <Undo2 /> Send back to triage
                </Menu.Item>
              )}
              {mayAuthor && (
                <Menu.Item
                  value="delete"
                  color="fg.error"
                  onSelect={() => {
                    selection.moveOn([finding]);
                    remove(finding);
                  }}
                >
                  <Trash2 /> Delete
                </Menu.Item>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      <Spacer />
      <Stepper selection={selection} />
    </Toolbar>
  );
}
