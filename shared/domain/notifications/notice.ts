import type { Change } from '#shared/domain/activity/changes.ts';
import type { About } from './delivery.ts';

/** Something to tell people by e-mail. Every part is plain text, but for `html`. */
export interface Notice {
  /** Each gets a mail of their own. Repeats and blanks are dropped. */
  to: string[];
  subject: string;
  text: string;
  /** Where the button leads: a path in Assay. */
  link?: string;
  /** The button's label, in place of "View Details". */
  button?: string;
  /** Who caused it. The mail names them, and they get none. */
  by?: string;
  /** Who wrote it. The mail names them, and they may send it to themselves. */
  from?: string;
  /** Only those who can see this when the mail leaves get it. */
  about?: About;
  /** It tells of a deletion, so it is still sent if `about` is gone by then. */
  removal?: true;
  /** It tells someone that they were taken off `about`, which they may no longer see. */
  toFormerMember?: true;
  /** The recipients are contacts with a live link to the portal of `about`. Otherwise only staff get it. */
  outside?: true;
  /** Short items to list under the text. */
  list?: string[];
  /** The old → new table. */
  changes?: Change[];
  /** Stands in for `text` in the HTML part. It is sanitised when the mail is written. */
  html?: string;
}
