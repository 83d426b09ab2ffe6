import { Stack, Text } from '@chakra-ui/react';
import { isOpenSuggestion } from '#shared/domain/comments/comment.ts';
import { may } from '#shared/domain/people/access.ts';
import { useComments } from '#web/api/comments.ts';
import { useMe } from '#web/api/people.ts';
import type { OpenEngagement } from '#web/api/project.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Composer } from './composer.tsx';
import { useCreateComment } from './queries.ts';
import { Thread } from './thread.tsx';

interface CommentThreadsProps {
  engagement: OpenEngagement;
  /** Such as `findingPlace(fid)`. */
  location: string;
  /** The report version that the place is in. */
  version?: number;
  autoFocus?: boolean;
}

/** The threads about one place, oldest first, and a box to start another. It brings no heading. */
export function CommentThreads({ engagement, location, version, autoFocus }: CommentThreadsProps) {
  const mayComment = may(useMe(), 'edit', engagement);
  const query = useComments(engagement.pid, version);
  const create = useCreateComment(engagement.pid, version);
  const draftName = `new/${version ?? ''}/${location}`;
  return (
    <Loaded query={query}>
      {(all) => {
        const here = all.filter((comment) => comment.location === location);
        const repliesTo = (id?: string) => here.filter(({ parent }) => parent === id);
        const threads = repliesTo(undefined);
        const nextSuggestion = threads.find(isOpenSuggestion);
        return (
          <Stack gap="2.5">
            {threads.map((first) => (
              <Thread
                key={first.id}
                engagement={engagement}
                first={first}
                takesKey={first === nextSuggestion}
                replies={repliesTo(first.id)}
              />
            ))}
            {mayComment ? (
              <Composer
                key={draftName}
                engagement={engagement}
                draftName={draftName}
                location={version === undefined ? location : undefined}
                label="New comment"
                placeholder="Comment, or @mention someone…"
                action="Comment"
                autoFocus={autoFocus}
                onSubmit={(values) => create({ ...values, location })}
              />
            ) : (
              threads.length === 0 && <Text color="fg.muted">No comments.</Text>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}
