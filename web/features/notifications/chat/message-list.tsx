import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { MessageSquare } from 'lucide-react';
import { countOf } from '#shared/domain/common/format.ts';
import type { ChatMessage } from '#shared/domain/notifications/chat.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Avatar } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { Notice } from '#web/ui/states.tsx';
import { Count } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { useMessages } from './queries.ts';

type OpenThread = (ts: string) => void;

/** A link is only ever its own address, so it can't pose as another. */
const withLinks = (text: string) =>
  text
    .split(/(https?:\/\/[^\s<>()]*[^\s<>().,;:!?'"])/)
    .map((part, index) =>
      index % 2 === 0 ? part : <ExternalLink key={index} href={part} display="inline" truncate={false} />,
    );

function ThreadButton({ ts, thread_ts = ts, reply_count, onOpen }: ChatMessage & { onOpen: OpenThread }) {
  const label = reply_count
    ? countOf(reply_count, 'reply', 'replies')
    : thread_ts === ts
      ? 'Reply'
      : 'View thread';
  return (
    <Button
      size="2xs"
      variant="ghost"
      color={reply_count ? 'accent.fg' : 'fg.muted'}
      opacity={reply_count ? 1 : 0}
      _groupHover={{ opacity: 1 }}
      _focusVisible={{ opacity: 1 }}
      onClick={() => onOpen(thread_ts)}
    >
      <MessageSquare /> {label}
    </Button>
  );
}

function Message({ message, onOpen }: { message: ChatMessage; onOpen?: OpenThread }) {
  const { ts, author, text, subtype = '' } = message;
  const isEvent = /^(channel|group)_/.test(subtype);
  return (
    <Flex as="li" className="group" gap="2.5" px="5" py="1.5" _hover={{ bg: 'bg.subtle' }}>
      <Span mt="1">
        <Avatar name={author} size="7" />
      </Span>
      <Stack flex="1" minW="0" gap="0">
        <Flex align="center" gap="2" minH="6">
          <Span truncate fontWeight="medium">
            {author}
          </Span>
          <Count flexShrink="0">
            <Time at={Number(ts) * 1000} />
          </Count>
          {onOpen && !isEvent && <ThreadButton {...message} onOpen={onOpen} />}
        </Flex>
        <Text
          maxW="3xl"
          whiteSpace="pre-wrap"
          overflowWrap="anywhere"
          color={isEvent ? 'fg.muted' : undefined}
        >
          {withLinks(text)}
        </Text>
      </Stack>
    </Flex>
  );
}

interface MessageListProps {
  channelId: string;
  threadTs?: string;
  onOpen?: OpenThread;
}

export function MessageList({ channelId, threadTs, onOpen }: MessageListProps) {
  const query = useMessages(channelId, threadTs);
  const more = query.hasNextPage && (
    <Button
      size="xs"
      alignSelf="center"
      my="2"
      loading={query.isFetchingNextPage}
      onClick={() => query.fetchNextPage()}
    >
      {threadTs ? 'Later replies' : 'Earlier messages'}
    </Button>
  );
  return (
    // What is on screen outlasts a rate limit.
    <Loaded query={{ ...query, error: query.data ? null : query.error }}>
      {(messages) => (
        // Reversed, so that it opens at the newest message and stays there as more arrive.
        <Flex
          direction="column-reverse"
          flex="1"
          minH="0"
          overflowY="auto"
          tabIndex={0}
          role="log"
          aria-label={threadTs ? 'Replies' : 'Messages'}
        >
          <Stack gap="0" py="2" mb={threadTs && 'auto'}>
            {!threadTs && more}
            <ul>
              {messages.map((message) => (
                <Message key={message.ts} message={message} onOpen={onOpen} />
              ))}
            </ul>
            {threadTs && more}
            {query.error && (
              <Notice tone="warning" mx="5" mt="2">
                There may be newer messages. {reasonOf(query.error)}
              </Notice>
            )}
          </Stack>
        </Flex>
      )}
    </Loaded>
  );
}
