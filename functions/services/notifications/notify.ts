import type { Write } from '#functions/store/commit.ts';
import { owe, type Parcel } from '#functions/store/deliveries.ts';
import type { Notice } from '#shared/domain/notifications/notice.ts';

export const parcelOf = (notice: Notice): Parcel<Notice> => ({
  summary: notice.subject,
  recipient: notice.to.join(', '),
  payload: notice,
});

/** The write that owes a notice, to be committed with its cause. None if there is nobody to tell. */
export function notify(notice: Notice): Write[] {
  const addresses = new Set(notice.to.map((address) => address.trim().toLowerCase()));
  const to = [...addresses].filter((address) => address && address !== notice.by);
  return to.length > 0 ? [owe({ kind: 'mail', about: notice.about, ...parcelOf({ ...notice, to }) })] : [];
}
