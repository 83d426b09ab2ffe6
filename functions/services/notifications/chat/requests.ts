import type { Host } from '#functions/integrations/host.ts';
import { findAbout, staffAt } from '#functions/services/notifications/audience.ts';
import { write } from '#functions/store/commit.ts';
import { conflict, forbidden, invalid, notFound } from '#shared/domain/common/refusal.ts';
import { type ChatStep, NOT_CONNECTED } from '#shared/domain/notifications/chat.ts';
import type { About } from '#shared/domain/notifications/delivery.ts';
import { hasRight, may, refusalWhileDeleted } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Engagement } from '#shared/domain/projects/engagement.ts';
import { chatWrites } from './channels.ts';

export const isConnected = async (host: Host) => Boolean(await host.secrets.get('chat', 'SLACK_BOT_TOKEN'));

export async function itemFor(host: Host, user: Principal, action: 'view' | 'edit', about: About) {
  const item = await findAbout(host, about);
  if (!item) throw notFound(`There is no such ${about.type}`);
  if (!hasRight(user, action, item))
    throw forbidden(`You may not ${action === 'view' ? 'see' : 'change'} this ${about.type}`);
  if (!may(user, action, item)) throw refusalWhileDeleted();
  return item;
}

/** A channel repeats what its item says, so it is only for those who can see the item. */
export async function checkInvitees(
  host: Host,
  item: Engagement,
  field: string,
  emails: string[],
): Promise<void> {
  const { personAt } = await staffAt(host, emails);
  for (const email of emails) {
    const person = personAt(email);
    if (!person || !may(person, 'view', item)) throw invalid(`${field}: ${email} can't see "${item.name}"`);
  }
}

/** Puts a caller's step in the channel's line, behind what is owed to it already. */
export async function request({ host, engagement }: { host: Host; engagement: Engagement }, step: ChatStep) {
  if (!(await isConnected(host))) throw conflict(NOT_CONNECTED);
  await write(host, chatWrites(engagement, step));
}

/** The bot posts it, so the text says who is speaking. */
export const signed = ({ name }: Principal, text: string) => `${name}: ${text}`;
