import { Flex, Heading, Link, Span, Text } from '@chakra-ui/react';
import { Lock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { slackApi } from '#shared/contracts/slack.ts';
import { useMay } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { IconButton } from '#web/ui/button.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { MessageBox } from './message-box.tsx';
import { MessageList } from './message-list.tsx';

/** A channel beside its open thread. `notice` stands above the message box. */
export function ChannelView({ channelId, notice }: { channelId: string; notice: ReactNode }) {
  const { data: channel } = useApi(slackApi.info, { params: { channelId } });
  const [params, setParams] = useUrlState();
  const threadTs = params.get('thread') ?? undefined;
  const mayPost = useMay('edit') && !channel?.is_archived;

  return (
    <Flex flex="1" minH="0">
      <Flex as="section" aria-label="Channel" direction="column" flex="1" minW="0">
        <Toolbar>
          <Span color="fg.muted" flexShrink="0">
            <Lock />
          </Span>
          <Heading size="sm" truncate title={channel?.name}>
            {channel?.name ?? 'Channel'}
          </Heading>
          {channel?.is_archived && <Tag>Archived</Tag>}
          <Link
            ms="auto"
            flexShrink="0"
            href={`https://slack.com/app_redirect?channel=${channelId}`}
            target="_blank"
            rel="noreferrer"
          >
            Open in Slack
          </Link>
        </Toolbar>
        <MessageList channelId={channelId} onOpen={(thread) => setParams({ thread })} />
        {notice}
        {mayPost && <MessageBox channelId={channelId} />}
        {channel?.is_archived && (
          <Text p="4" textAlign="center" color="fg.muted">
            This channel is archived, so it takes no new messages.
          </Text>
        )}
      </Flex>
      {threadTs && (
        <Flex
          key={threadTs}
          as="section"
          aria-label="Thread"
          direction="column"
          w={{ base: '22rem', xl: '28rem' }}
          flexShrink="0"
          borderStartWidth="1px"
        >
          <Toolbar pe="3">
            <Heading size="sm" flex="1">
              Thread
            </Heading>
            <IconButton
              size="xs"
              variant="ghost"
              aria-label="Close thread"
              onClick={() => setParams({ thread: undefined })}
            >
              <X />
            </IconButton>
          </Toolbar>
          <MessageList channelId={channelId} threadTs={threadTs} />
          {mayPost && <MessageBox channelId={channelId} threadTs={threadTs} />}
        </Flex>
      )}
    </Flex>
  );
}
