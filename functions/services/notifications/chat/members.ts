import type { Host } from '#functions/integrations/host.ts';
import { ignoring, SlackRefusal } from '#functions/integrations/slack.ts';
import { staffAt } from '#functions/services/notifications/audience.ts';
import { channels } from '#functions/store/chat.ts';
import { write } from '#functions/store/commit.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import { addressesOf } from '#shared/domain/people/people.ts';
import { type Engagement, peopleOn } from '#shared/domain/projects/engagement.ts';
import type { Slack } from './client.ts';

/** An item, and the way to its channel. */
export interface Room {
  host: Host;
  slack: Slack;
  item: Engagement;
  channel: string;
}

/** Someone's Slack id, under whichever company address they signed up with. */
async function slackIdOf(slack: Slack, address: string, domains: string[]): Promise<string | undefined> {
  for (const email of addressesOf(address, domains)) {
    const found = await slack.users.lookupByEmail({ email }).catch(ignoring('users_not_found'));
    if (found?.user?.id && !found.user.deleted) return found.user.id;
  }
  return undefined;
}

/** One by one, since one bad id would block the others. Those who aren't on Slack are passed over. */
export async function invite({ host, slack, item, channel }: Room, emails: string[]): Promise<string[]> {
  const { firm, personAt } = await staffAt(host, emails);
  const invited: string[] = [];
  for (const email of emails) {
    const person = personAt(email);
    const users = person && may(person, 'view', item) && (await slackIdOf(slack, email, firm.domains));
    if (!users) continue;
    await slack.conversations
      .invite({ channel, users })
      .catch(ignoring('already_in_channel', 'cant_invite', 'cant_invite_self'));
    invited.push(email);
  }
  return invited;
}

export async function kick({ host, slack, channel }: Room, emails: string[]): Promise<void> {
  const { firm } = await staffAt(host, []);
  for (const email of emails) {
    const user = await slackIdOf(slack, email, firm.domains);
    if (user)
      await slack.conversations.kick({ channel, user }).catch(ignoring('not_in_channel', 'cant_kick_self'));
  }
}

/**
 * Each change is noted as it is made, so a rate limit costs no progress. One that Slack refuses holds up no
 * other, and is tried again next time.
 */
export async function syncMembers(room: Room): Promise<void> {
  const record = await channels.get(room.host, { channelId: room.channel });
  if (!record) return;
  const [people, members] = [peopleOn(room.item), new Set(record.members)];
  const changed = [...people, ...members].filter((email) => people.includes(email) !== members.has(email));

  const refusals: string[] = [];
  for (const email of changed) {
    try {
      if (members.has(email)) await kick(room, [email]).then(() => members.delete(email));
      else for (const invited of await invite(room, [email])) members.add(invited);
      await write(room.host, [channels.put({ ...record, members: [...members] })]);
    } catch (error) {
      if (!(error instanceof SlackRefusal)) throw error;
      refusals.push(`${error.message} (${email})`);
    }
  }
  if (refusals.length > 0) throw conflict(refusals.join('. '));
}
