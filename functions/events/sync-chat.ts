import { ignoring } from '#functions/integrations/slack.ts';
import { courier } from '#functions/middleware/courier.ts';
import { chatParcel, heirOf } from '#functions/services/notifications/chat/channels.ts';
import { slackAsBot, slackAsUser } from '#functions/services/notifications/chat/client.ts';
import { invite, kick, type Room, syncMembers } from '#functions/services/notifications/chat/members.ts';
import { createChannel, link, withFreeName } from '#functions/services/notifications/chat/set-up.ts';
import { workers } from '#shared/contracts/workers.ts';
import { type ChatStep, escapeForSlack } from '#shared/domain/notifications/chat.ts';
import { aboutOf, pathOf } from '#shared/domain/notifications/delivery.ts';
import { titleOf } from '#shared/domain/notifications/notices.ts';

/** Slack would otherwise read formatting into users' text, and fetch the links in it. */
const AS_TEXT = { mrkdwn: false, parse: 'none', unfurl_links: false, unfurl_media: false } as const;

function post({ slack, channel }: Room, text: string, thread_ts?: string, broadcast = false) {
  const message = { ...AS_TEXT, channel, text: escapeForSlack(text) };
  if (!thread_ts) return slack.chat.postMessage(message);
  return slack.chat.postMessage(
    broadcast ? { ...message, thread_ts, reply_broadcast: true } : { ...message, thread_ts },
  );
}

const infoOf = async ({ slack, channel }: Room) => (await slack.conversations.info({ channel })).channel;

async function perform(room: Room, step: ChatStep): Promise<unknown> {
  const { host, slack, item, channel } = room;
  const url = host.origin + pathOf(aboutOf(item));
  switch (step.do) {
    case 'create':
      return createChannel(host, slack, item, step);
    case 'open':
      if (item.threadTs) return undefined;
      return link(host, item, {
        threadTs: (await post(room, `Changes to ${titleOf(item)} are posted in this thread.\n${url}`)).ts,
      });
    case 'rename': {
      const current = (await infoOf(room))?.name;
      return withFreeName(
        item,
        step.name,
        async (name) =>
          name === current || slack.conversations.rename({ channel, name }).catch(ignoring('name_taken')),
      );
    }
    case 'topic':
      return slack.conversations.setTopic({ channel, topic: escapeForSlack(step.topic ?? url) });
    case 'members':
      return syncMembers(room);
    case 'invite':
      return invite(room, step.emails);
    case 'kick':
      return kick(room, step.emails);
    case 'archive':
      if ((await infoOf(room))?.is_archived) return undefined;
      return slack.conversations.archive({ channel }).catch(ignoring('already_archived'));
    case 'unarchive':
      if (!(await infoOf(room))?.is_archived) return undefined;
      return (await slackAsUser(host)).conversations.unarchive({ channel }).catch(ignoring('not_archived'));
    case 'summary':
      return post(room, step.text, item.threadTs, true);
    case 'post':
      return post(room, step.text, step.threadTs, step.broadcast);
  }
}

export const handler = courier<ChatStep[]>(workers.syncChat, {
  inOrder: true,
  async send(host, { about, lane, recipient, payload: steps }) {
    // A delivery for each step, so that a refused one fails alone and a retry posts nothing twice.
    if (steps.length > 1) return steps.map((step) => chatParcel([step], recipient));

    const [step] = steps;
    const slack = await slackAsBot(host);
    const item = about && (await heirOf(host, about));
    // A purged project's pid may have gone to a new one since.
    const isItsOwn = step?.do === 'create' || item?.channelId === lane;
    if (item && step && isItsOwn) await perform({ host, slack, item, channel: lane }, step);
    // Of all that was owed to the channel of a purged project, only its closing still matters.
    else if (step?.do === 'archive')
      await slack.conversations.archive({ channel: lane }).catch(ignoring('already_archived'));
    return undefined;
  },
});
