import { compose } from '#functions/engines/mail/compose.ts';
import type { Host } from '#functions/integrations/host.ts';
import { courier } from '#functions/middleware/courier.ts';
import { findAbout, staffAt } from '#functions/services/notifications/audience.ts';
import { parcelOf } from '#functions/services/notifications/notify.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { contactsOf } from '#functions/store/portal.ts';
import { workers } from '#shared/contracts/workers.ts';
import type { Notice } from '#shared/domain/notifications/notice.ts';
import { may } from '#shared/domain/people/access.ts';
import { isAmong, type Principal } from '#shared/domain/people/people.ts';

/** Judged as the mail leaves, which after an outage may be long after the change. */
async function mayHear(
  host: Host,
  reader: Principal | undefined,
  { about, by, removal, toFormerMember }: Notice,
) {
  if (!reader || (by && isAmong(reader, [by]))) return false;
  if (!about) return true;
  const item = await findAbout(host, about);
  if (item && !toFormerMember) return may(reader, 'view', item);
  return Boolean(item ?? removal) && (reader.onlyProjects?.includes(about.id) ?? true);
}

/** A contact hears only while their link would open the portal. */
async function isContact(host: Host, address: string, { about }: Notice) {
  const item = about && (await findAbout(host, about));
  return about && item && item.status !== 'deleted' && (await contactsOf(host, about.id)).includes(address);
}

const MAX_PARTS = 50;

export const handler = courier<Notice>(workers.sendMail, {
  inOrder: false,
  async send(host, { payload: notice }) {
    const { to, by = '', from = by } = notice;
    // A delivery for each address, so that a bad one fails alone and a retry repeats nobody's mail.
    if (to.length > 1)
      return chunksOf(to, Math.ceil(to.length / MAX_PARTS)).map((some) => parcelOf({ ...notice, to: some }));

    const [address = ''] = to;
    const { firm, personAt } = await staffAt(host, [address, from]);
    if (
      await (notice.outside ? isContact(host, address, notice) : mayHear(host, personAt(address), notice))
    ) {
      const letterhead = { origin: host.origin, firm: firm.name, sender: personAt(from)?.name };
      const about = notice.removal ? undefined : notice.about;
      await host.mailer.send({ to: address, about, ...compose(notice, letterhead) });
    }
    return undefined;
  },
});
