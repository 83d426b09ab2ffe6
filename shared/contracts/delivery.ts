import { z } from 'zod';
import { email, keysOf, requiredLine, text } from '#shared/domain/common/fields.ts';
import { Delivery, deliveryKinds } from '#shared/domain/notifications/delivery.ts';
import { endpoint } from './endpoint.ts';
import { edits, enqueues, logs } from './grants.ts';
import { listQuery } from './paging.ts';
import { OUTBOX } from './resources.ts';

/** Blanks are dropped before the rest are judged. */
const recipients = z.preprocess(
  (value) => value && [value].flat().filter((address) => String(address ?? '').trim() !== ''),
  z.array(email).max(200),
);

const SentMail = z.object({
  id: z.string(),
  to: z.string(),
  subject: z.string(),
  html: z.string(),
  text: z.string(),
  created: z.int(),
});
export type SentMail = z.infer<typeof SentMail>;

export const emailApi = {
  send: endpoint({
    id: 'email/send',
    summary: 'Mail colleagues, under your name. Of the HTML in `message`, only formatting and links are kept',
    method: 'POST',
    path: '/api/email/send',
    access: 'staff',
    body: z.object({ recipients, subject: requiredLine(), message: text }),
    grants: enqueues('mail'),
  }),
  mailbox: endpoint({
    id: 'local/mailbox',
    summary: 'List the mail that would have been sent, newest first',
    method: 'GET',
    path: '/api/local/mailbox',
    access: 'admin',
    query: listQuery,
    response: z.array(SentMail),
    grants: [`read:${OUTBOX}`, 'use:oidc'],
    localOnly: true,
  }),
};

const chosen = z
  .array(Delivery.pick({ kind: true }).extend({ lane: requiredLine(200), id: requiredLine(200) }))
  .min(1, 'Required')
  .max(1000);

export const deliveryApi = {
  list: endpoint({
    id: 'delivery/list',
    summary: 'List the deliveries that have failed, for now or for good, newest first',
    method: 'GET',
    path: '/api/admin/delivery/list',
    access: 'admin',
    query: listQuery,
    response: z.array(Delivery),
    grants: [`read:${OUTBOX}`, 'read:projects', 'read:quotes'],
  }),
  retry: endpoint({
    id: 'delivery/retry',
    summary: 'Try failed deliveries again now',
    method: 'POST',
    path: '/api/admin/delivery/retry',
    access: 'admin',
    body: chosen,
    grants: [`read:${OUTBOX}`, ...enqueues(...keysOf(deliveryKinds))],
  }),
  discard: endpoint({
    id: 'delivery/discard',
    summary: 'Give failed deliveries up, so that they are never sent',
    method: 'POST',
    path: '/api/admin/delivery/discard',
    access: 'admin',
    body: chosen,
    grants: [...edits(OUTBOX), ...enqueues(...keysOf(deliveryKinds)), logs],
  }),
};
