import { MessagesSquare, Unplug } from 'lucide-react';
import { Link } from 'react-router';
import type { Output } from '#shared/contracts/client.ts';
import { slackApi } from '#shared/contracts/slack.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { aboutOf } from '#shared/domain/notifications/delivery.ts';
import { isQuote, kindOf } from '#shared/domain/projects/engagement.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { ConnectSlack } from '#web/components/notifications/connect-slack.tsx';
import { Button } from '#web/ui/button.tsx';
import { EmptyState, Notice } from '#web/ui/states.tsx';
import { ChannelView } from './channel-view.tsx';
import { useChatStatus } from './queries.ts';

type Status = Output<typeof slackApi.status>;

/** Says what has not reached Slack, and why. What is merely on its way needs no word. */
function Backlog({ owed }: Pick<Status, 'owed'>) {
  const waiting = owed.filter(({ due }) => due !== null);
  const held = waiting.find(({ cause }) => cause);
  const failed = owed.findLast(({ due }) => due === null);
  if (!held && !failed) return null;
  return (
    <Notice tone="warning" mx="5" my="2" textAlign="start">
      {held
        ? `${countOf(waiting.length, 'update')} will be sent as soon as possible. ${held.cause}`
        : `"${failed?.summary}" failed, and an admin can retry it. ${failed?.cause}`}
    </Notice>
  );
}

function NoChannel({ owed }: Pick<Status, 'owed'>) {
  const item = useEngagement();
  const create = useApiMutation(slackApi.createChannel, {
    failure: 'Channel Creation Failed',
    invalidates: [slackApi.status],
  });
  return (
    <>
      <EmptyState
        icon={MessagesSquare}
        title="No Slack channel yet"
        description={`Assay makes a private channel for this ${kindOf(item)}'s people, keeps its name and members in step, and posts each change there.`}
      >
        {useMay('edit') && (
          <Button
            variant="solid"
            loading={create.isPending || owed.some(({ due }) => due !== null)}
            loadingText="Setting up"
            onClick={() => create.mutate({ body: aboutOf(item) })}
          >
            Set up a channel
          </Button>
        )}
      </EmptyState>
      <Backlog owed={owed} />
    </>
  );
}

function Chat({ connected, channelId, owed }: Status) {
  const item = useEngagement();
  if (isQuote(item) && item.convertedTo) {
    return (
      <EmptyState
        icon={MessagesSquare}
        title="The conversation has moved"
        description="This quote is now a project."
      >
        <Button asChild>
          <Link to={paths.chat(item.convertedTo)}>Go to the project's chat</Link>
        </Button>
      </EmptyState>
    );
  }
  if (!connected) {
    return (
      <EmptyState
        icon={Unplug}
        title="Slack isn't connected"
        description="An admin can connect it in a few minutes."
      >
        <ConnectSlack />
      </EmptyState>
    );
  }
  return channelId ? (
    <ChannelView channelId={channelId} notice={<Backlog owed={owed} />} />
  ) : (
    <NoChannel owed={owed} />
  );
}

/** The Slack channel of the open project or quote. */
export function ChatScreen() {
  return <Loaded query={useChatStatus(useEngagement())}>{(status) => <Chat {...status} />}</Loaded>;
}
