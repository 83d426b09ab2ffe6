import { z } from 'zod';
import { email, line, listOf, requiredLine } from '#shared/domain/common/fields.ts';
import { asChannelName, Channel, ChatPage, escapeForSlack } from '#shared/domain/notifications/chat.ts';
import { About, Delivery } from '#shared/domain/notifications/delivery.ts';
import { endpoint } from './endpoint.ts';
import { edits, enqueues, type Grant, readsEngagements } from './grants.ts';
import { OUTBOX } from './resources.ts';

/** The outbox table holds Slack's rate limits too. */
const reads: Grant[] = ['secret:chat', ...edits(OUTBOX)];
const requests: Grant[] = ['secret:chat', ...enqueues('chat')];

const channelName = requiredLine()
  .overwrite(asChannelName)
  .regex(/[a-z0-9]/, 'Needs a letter or a digit');
const topic = line(250).refine(
  (text) => escapeForSlack(text).length <= 250,
  'Longer than the limit of 250 characters',
);
const people = z.object({ emails: listOf(email, 50).refine((emails) => emails.length > 0, 'Required') });
const page = z.object({ cursor: z.string().max(2000).describe("The last reply's `next`.").optional() });

/** Escaping may make it five times as long, and Slack cuts a text at 40,000. */
export const MAX_MESSAGE = 7500;
const message = requiredLine(MAX_MESSAGE);

/** Calls that change a channel answer once the change is owed. It is made in its turn, whenever Slack is up. */
export const slackApi = {
  status: endpoint({
    id: 'slack/status',
    summary:
      'Say whether Slack is connected and, for a project or quote, its channel and what that is still owed',
    method: 'GET',
    path: '/api/slack/status',
    access: 'staff',
    query: About.partial(),
    response: z.object({
      connected: z.boolean(),
      channelId: z.string().optional(),
      owed: z.array(Delivery.pick({ id: true, summary: true, cause: true, due: true })),
    }),
    grants: ['secret:chat', `read:${OUTBOX}`, ...readsEngagements],
  }),
  createChannel: endpoint({
    id: 'slack/create-channel',
    summary: 'Set up the private channel of a project or quote. Its people are invited, and `users` too',
    method: 'POST',
    path: '/api/slack/createChannel',
    access: 'staff',
    body: About.extend(
      z.object({ channelName, channelURL: topic, users: listOf(email, 50) }).partial().shape,
    ),
    grants: [...requests, ...readsEngagements],
  }),
  history: endpoint({
    id: 'slack/history',
    summary: "Read a channel's messages, newest first",
    method: 'GET',
    path: '/api/slack/{channelId}/history',
    access: 'channel:view',
    query: page,
    response: ChatPage,
    grants: reads,
  }),
  replies: endpoint({
    id: 'slack/replies',
    summary: 'Read a thread, its first message first',
    method: 'GET',
    path: '/api/slack/{channelId}/{threadTs}/replies',
    access: 'channel:view',
    query: page,
    response: ChatPage,
    grants: reads,
  }),
  info: endpoint({
    id: 'slack/info',
    summary: "Get a channel's name, topic and archive state",
    method: 'GET',
    path: '/api/slack/{channelId}/info',
    access: 'channel:view',
    response: Channel,
    grants: reads,
  }),
  setStatus: endpoint({
    id: 'slack/set-status',
    summary: 'Archive or reopen a channel',
    method: 'POST',
    path: '/api/slack/{channelId}/setStatus',
    access: 'channel:edit',
    body: z.object({ archive: z.boolean() }),
    grants: requests,
  }),
  setTopic: endpoint({
    id: 'slack/set-topic',
    summary: "Set a channel's topic",
    method: 'POST',
    path: '/api/slack/{channelId}/setTopic',
    access: 'channel:edit',
    body: z.object({ topic }),
    grants: requests,
  }),
  rename: endpoint({
    id: 'slack/rename',
    summary: 'Rename a channel',
    method: 'POST',
    path: '/api/slack/{channelId}/rename',
    access: 'channel:edit',
    body: z.object({ channelName }),
    grants: requests,
  }),
  inviteUser: endpoint({
    id: 'slack/invite',
    summary: 'Invite people who can see the project or quote',
    method: 'POST',
    path: '/api/slack/{channelId}/inviteUser',
    access: 'channel:edit',
    body: people,
    grants: requests,
  }),
  kickUser: endpoint({
    id: 'slack/kick',
    summary: 'Remove people from a channel',
    method: 'POST',
    path: '/api/slack/{channelId}/kickUser',
    access: 'channel:edit',
    body: people,
    grants: requests,
  }),
  post: endpoint({
    id: 'slack/post',
    summary: 'Post a message, under your name',
    method: 'POST',
    path: '/api/slack/{channelId}/reply',
    access: 'channel:edit',
    body: message,
    textBody: true,
    grants: requests,
  }),
  reply: endpoint({
    id: 'slack/reply',
    summary: 'Reply in a thread, under your name',
    method: 'POST',
    path: '/api/slack/{channelId}/{threadTs}/reply',
    access: 'channel:edit',
    query: z.object({ broadcast: z.stringbool().describe('Show it in the channel too.').optional() }),
    body: message,
    textBody: true,
    grants: requests,
  }),
};

/** In the call that creates a project or a quote. It is not stored. */
export const slackFlag = { slack: z.boolean().describe('Set up a Slack channel for it.').optional() };
