import type { ButtonProps } from '@chakra-ui/react';
import { MessageSquarePlus } from 'lucide-react';
import { useMemo } from 'react';
import { MAX_QUOTE, type Passage } from '#shared/domain/comments/passage.ts';
import { useComments } from '#web/api/comments.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { createStore } from '#web/ui/store.ts';
import { toast } from '#web/ui/toast.tsx';

/** Carries a passage from a text to the box for new comments at its location, which takes it out. */
export const chosenPassage = createStore<{ location: string; passage: Passage } | undefined>(undefined);

export function commentOn(location: string, passage: Passage) {
  if (passage.quote.length > MAX_QUOTE) toast.warning(`Select at most ${MAX_QUOTE} characters to comment on`);
  else chosenPassage.set({ location, passage });
}

/** The passages of one text that open threads are about. */
export function useDiscussed(location: string | undefined, field: string): Passage[] {
  const { data } = useComments(useEngagement().pid);
  return useMemo(
    () =>
      (data ?? []).flatMap((comment) =>
        comment.location === location && !comment.resolved && comment.passage?.field === field
          ? comment.passage
          : [],
      ),
    [data, location, field],
  );
}

export function CommentOnPassage({
  location,
  passage,
  ...rest
}: ButtonProps & { location: string; passage: Passage }) {
  if (!useMay('edit')) return null;
  return (
    <Button
      size="2xs"
      variant="ghost"
      color="accent.fg"
      // A press would otherwise end the selection, and the button with it.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => commentOn(location, passage)}
      {...rest}
    >
      <MessageSquarePlus /> Comment or suggest
    </Button>
  );
}
