import { chakra, Kbd, Span, Stack } from '@chakra-ui/react';
import { Check, ChevronDown, ChevronRight } from 'lucide-react';
import { useRef, useState } from 'react';
import { type Comment, isOpenSuggestion } from '#shared/domain/comments/comment.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { may } from '#shared/domain/people/access.ts';
import { useMe, useNameOf } from '#web/api/people.ts';
import type { OpenEngagement } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { Count, Tag } from '#web/ui/tag.tsx';
import { CommentEntry } from './comment-entry.tsx';
import { Composer } from './composer.tsx';
import { useAcceptSuggestion, useCreateComment, useSaveComment } from './queries.ts';

const Fold = chakra('button', {
  base: { display: 'flex', alignItems: 'center', gap: '2', minW: '0', color: 'fg.muted', cursor: 'pointer' },
});

/** A comment and its replies. Once resolved, it folds to a line. */
export function Thread({
  engagement,
  first,
  replies,
  takesKey,
}: {
  engagement: OpenEngagement;
  first: Comment;
  replies: Comment[];
  /** It is the suggestion that Y accepts. */
  takesKey?: boolean;
}) {
  const { id, resolved, internal } = first;
  const mayComment = may(useMe(), 'edit', engagement);
  const nameOf = useNameOf();
  const author = first.contact ?? nameOf(first.author);
  const isWithClient = !internal && [first, ...replies].some(({ contact }) => contact);
  const gist = first.deleted
    ? 'This comment was deleted.'
    : `${author}: ${(first.text || first.suggestion || '').slice(0, 200)}`;
  const frame = useRef<HTMLDivElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const create = useCreateComment(engagement.pid, first.version);
  const { save, isPending } = useSaveComment(first);

  async function toggle() {
    // The button is about to go.
    frame.current?.focus({ preventScroll: true });
    // A failure has had its toast.
    await save(first, { resolved: !resolved }).catch(() => undefined);
    setUnfolded(false);
  }

  const accept = useAcceptSuggestion(first);
  const mayAccept = may(useMe(), 'author', engagement) && isOpenSuggestion(first);
  // Not for a key that is held down, which would accept one suggestion after another, unread.
  useHotkeys({
    y: takesKey && mayAccept && !accept.isPending && (({ repeat }) => repeat || accept.mutate()),
  });

  const resolve = mayComment && (
    <>
      {mayAccept && (
        <Button
          size="2xs"
          me="1"
          aria-keyshortcuts={takesKey ? 'Y' : undefined}
          loading={accept.isPending}
          onClick={() => accept.mutate()}
        >
          Accept{' '}
          {takesKey && (
            <Kbd size="sm" aria-hidden>
              Y
            </Kbd>
          )}
        </Button>
      )}
      <Button size="2xs" variant="ghost" color="fg.muted" loading={isPending} onClick={toggle}>
        {!resolved && !mayAccept && <Check />} {resolved ? 'Reopen' : mayAccept ? 'Decline' : 'Resolve'}
      </Button>
    </>
  );

  return (
    <Stack
      ref={frame}
      tabIndex={-1}
      role="group"
      aria-label={`Thread by ${author}`}
      gap="3"
      px="3"
      py="2.5"
      bg="bg"
      borderWidth="1px"
      borderRadius="l3"
    >
      {resolved && (
        <Fold type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? <ChevronDown /> : <ChevronRight />}
          <Tag color="green">{first.acceptedBy ? 'Accepted' : 'Resolved'}</Tag>
          <Span truncate>{unfolded ? '' : gist}</Span>
          <Count ms="auto" flexShrink="0">
            {replies.length > 0 && countOf(replies.length, 'reply', 'replies')}
          </Count>
        </Fold>
      )}
      {(!resolved || unfolded) && (
        <>
          <CommentEntry engagement={engagement} comment={first} actions={resolve} />
          {replies.map((reply) => (
            <CommentEntry
              key={reply.id}
              engagement={engagement}
              comment={reply}
              inInternalThread={internal}
            />
          ))}
        </>
      )}
      {mayComment && !resolved && (
        <Composer
          engagement={engagement}
          draftName={`reply/${id}`}
          label="Reply"
          placeholder={isWithClient ? 'Reply. The client sees it, unless it is internal…' : 'Reply…'}
          action={isWithClient ? 'Reply to the client' : 'Reply'}
          internalAction="Reply"
          alwaysInternal={internal}
          onSubmit={(values) => create({ ...values, parent: id })}
        />
      )}
    </Stack>
  );
}
