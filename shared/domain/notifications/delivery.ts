import { z } from 'zod';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type Engagement, idOf, kindOf } from '#shared/domain/projects/engagement.ts';

/** The kinds of message that leave Assay. Each has a queue of that name, and a worker: its courier. */
export const deliveryKinds = {
  mail: { label: 'E-mail' },
  chat: { label: 'Slack' },
  portal: { label: 'Client portal' },
} as const;
export type DeliveryKind = keyof typeof deliveryKinds;
export const DeliveryKind = z.enum(keysOf(deliveryKinds));

/** The project or quote that a message is about. */
export const About = z.object({ type: z.enum(['project', 'quote']), id: z.string().min(1).max(100) });
export type About = z.infer<typeof About>;

export const aboutOf = (item: Engagement): About => ({ type: kindOf(item), id: idOf(item) });

export const pathOf = ({ type, id }: About) => `/${type}/${encodeURIComponent(id)}`;

/** A message that is owed to an outside service. It is removed once that service has it. */
export const Delivery = z.object({
  kind: DeliveryKind,
  /** One courier at a time works through a lane, oldest first. */
  lane: z.string(),
  id: z.string(),
  /** What it is, in a line. */
  summary: z.string(),
  /** An address, a channel or a URL. */
  recipient: z.string(),
  about: About.optional(),
  created: z.int(),
  attempts: z.int(),
  /** Why the latest attempt failed. */
  cause: z.string().optional(),
  /** When to try next. Null once it has failed for good: only an admin's retry sends it then. */
  due: z.int().nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

const FIRST_WAIT_MS = 5_000;
const LONGEST_WAIT_MS = 15 * 60_000;

/** A week's worth, at the longest wait. */
export const MAX_ATTEMPTS = 680;

/** Failed attempts, about ten minutes' worth, after which the operators hear of a delivery. */
export const ALARM_ATTEMPTS = 8;

/** The line that a courier then logs, and that an alarm on AWS counts. */
export const STUCK_DELIVERY = 'Delivery keeps failing';

/** How long to wait after this many failed attempts. */
export const backOffMs = (attempts: number) => Math.min(FIRST_WAIT_MS * 2 ** (attempts - 1), LONGEST_WAIT_MS);

export interface Mail {
  /** One address, since SES turns a whole message down for one bad recipient. */
  to: string;
  subject: string;
  html: string;
  text: string;
  /** A mailer that keeps a copy files it under this, so that it can go with its project. */
  about?: About;
}
