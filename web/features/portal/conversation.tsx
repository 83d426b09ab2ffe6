import { Flex, Span, Stack } from '@chakra-ui/react';
import { findingPlace } from '#shared/domain/comments/comment.ts';
import type { PortalComment } from '#shared/domain/portal/portal.ts';
import { ResponseLine } from '#web/components/comments/client-response.tsx';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { Avatar } from '#web/components/people/person.tsx';
import { Count } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { ReplyForm } from './reply-form.tsx';
import { useVisit } from './visit.ts';

function Message({ author, fromClient, created, response, text, location, version }: PortalComment) {
  const { firm, findings } = useVisit().view;
  const finding = findings.find(({ fid }) => findingPlace(fid) === location);
  const subject = version && (finding?.title ?? /^section:(.*)/.exec(location)?.[1]?.replaceAll('-', ' '));
  return (
    <Stack as="li" gap="1">
      <Flex align="center" gap="2" minW="0">
        <Avatar name={author} />
        <Span fontWeight="medium" flexShrink="0">
          {author}
        </Span>
        <Count truncate>
          {!fromClient && `${firm.name} · `}
          <Time at={created} />
          {subject && ` · on ${subject}`}
        </Count>
      </Flex>
      <Stack ps="7" gap="1" css={{ '& > div': { textStyle: 'sm' } }}>
        {response && <ResponseLine {...response} />}
        <Markdown>{text}</Markdown>
      </Stack>
    </Stack>
  );
}

/** What has been said about a finding or a version, and a box to go on. */
export function Conversation({ fid, version }: { fid?: string; version?: number }) {
  const messages = useVisit().view.comments.filter(
    (comment) => comment.version === version && (!fid || comment.location === findingPlace(fid)),
  );
  // One thread for a finding. On a version, the auditors' comments are about many places.
  const parent = fid ? messages.at(-1)?.id : undefined;
  return (
    <Stack gap="4" px="4" py="4" borderTopWidth="1px" bg="bg.subtle">
      {messages.length > 0 && (
        <Stack as="ul" aria-label="Conversation" gap="4">
          {messages.map((message) => (
            <Message key={message.id} {...message} />
          ))}
        </Stack>
      )}
      <ReplyForm place={{ fid, version, parent }} />
    </Stack>
  );
}
