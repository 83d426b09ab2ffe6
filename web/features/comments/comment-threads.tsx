import { Stack, Text } from '@chakra-ui/react';
import { may } from '#shared/domain/access.ts';
import type { Project } from '#shared/domain/project.ts';
import { useMe } from '#web/api/people.ts';
import { Loaded } from '#web/ui/states.tsx';
import { Composer } from './composer.tsx';
import { useComments, useCreateComment } from './queries.ts';
import { Thread } from './thread.tsx';

interface CommentThreadsProps {
  project: Project;
  /** Such as `findingPlace(fid)`. */
  location: string;
  /** The report version that the place is in. */
  version?: number;
  autoFocus?: boolean;
}

/** The threads about one place, oldest first, and a box to start another. It brings no heading. */
export function CommentThreads({ project, location, version, autoFocus }: CommentThreadsProps) {
  const mayComment = may(useMe(), 'edit', project);
  const query = useComments(project.pid, version);
  const create = useCreateComment(project.pid, version);
  const draftName = `new/${version ?? ''}/${location}`;
  return (
    <Loaded query={query}>
      {(all) => {
        const here = all.filter((comment) => comment.location === location);
        const repliesTo = (id?: string) => here.filter(({ parent }) => parent === id);
        const threads = repliesTo(undefined).filter(
          ({ id, deleted }) => !deleted || repliesTo(id).length > 0,
        );
        return (
          <Stack gap="2.5">
            {threads.map((first) => (
              <Thread key={first.id} project={project} first={first} replies={repliesTo(first.id)} />
            ))}
            {mayComment ? (
              <Composer
                key={draftName}
                project={project}
                draftName={draftName}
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
