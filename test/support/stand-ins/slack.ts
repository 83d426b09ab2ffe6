import manifest from '#shared/contracts/slack-app.json' with { type: 'json' };
import { type Request, standIn } from './server.ts';

export const BOT = 'UBOT';

/** The scope that each method needs on a private channel. The first row that fits decides. */
const scopes = [
  [/^users.lookupByEmail/, 'users:read.email'],
  [/^users/, 'users:read'],
  [/^chat/, 'chat:write'],
  [/history|replies/, 'groups:history'],
  [/info|list/, 'groups:read'],
  [/^conversations/, 'groups:write'],
];

class Refused extends Error {}

function refuse(code: string): never {
  throw new Refused(code);
}

/**
 * Slack's Web API, as its method pages describe the calls that Assay makes. Every address in `people` has an
 * account, and the tokens have the scopes of Assay's manifest.
 * Pages hold at most `pageSize` entries whatever the limit, as Slack's may.
 */
export async function slackStandIn() {
  const tokens = { bot: 'xoxb-stand-in', user: 'xoxp-stand-in' };
  const names = ['admin', 'lead', 'auditor', 'auditor2', 'reviewer', 'bd', 'outsider'];
  const people = new Map(names.map((name) => [`U${name.toUpperCase()}`, `${name}@example.com`]));
  const channels = [];
  const settings = { pageSize: 100 };
  let clock = 0;

  const channelOf = ({ channel }) => channels.find(({ id }) => id === channel) ?? refuse('channel_not_found');
  const openChannelOf = (args) => (channelOf(args).is_archived ? refuse('is_archived') : channelOf(args));
  const shown = ({ members: _members, messages: _messages, topic, ...rest }) => ({
    ...rest,
    topic: { value: topic },
  });

  function freeName(name = '') {
    if (name.length > 80) refuse('invalid_name_maxlength');
    if (!/^[a-z0-9_-]+$/.test(name)) refuse('invalid_name_specials');
    return channels.some((channel) => channel.name === name) ? refuse('name_taken') : name;
  }

  function paged(key, items, { cursor = 'at:0', limit = 100 }) {
    const start = Number(/^at:(\d+)$/.exec(cursor)?.[1] ?? refuse('invalid_cursor'));
    const end = start + Math.min(limit, settings.pageSize);
    return {
      [key]: items.slice(start, end),
      response_metadata: { next_cursor: end < items.length ? `at:${end}` : '' },
    };
  }

  function addChannel(name, creator = 'UADMIN', is_private = true) {
    const id = `C${String(channels.length + 1).padStart(8, '0')}`;
    const channel = {
      id,
      name,
      creator,
      is_private,
      is_archived: false,
      topic: '',
      members: [creator],
      messages: [],
    };
    channels.push(channel);
    return channel;
  }

  function say(channel, message) {
    const ts = `${Math.floor(Date.now() / 1000)}.${String(++clock).padStart(6, '0')}`;
    const parent = channel.messages.find((other) => other.ts === message.thread_ts);
    if (parent) Object.assign(parent, { thread_ts: parent.ts, reply_count: (parent.reply_count ?? 0) + 1 });
    channel.messages.push({ type: 'message', ts, ...message });
    return ts;
  }

  const methods = {
    'auth.test': () => ({ user_id: BOT }),
    'users.lookupByEmail': ({ email }) => ({
      user: { id: [...people].find(([, address]) => address === email)?.[0] ?? refuse('users_not_found') },
    }),
    'users.info': ({ user }) =>
      people.has(user)
        ? { user: { id: user, real_name: `${people.get(user).split('@')[0]} on Slack` } }
        : refuse('user_not_found'),
    'conversations.create': ({ name, is_private }) => ({
      channel: shown(addChannel(freeName(name), BOT, is_private === 'true')),
    }),
    'conversations.list': (args) =>
      paged(
        'channels',
        channels.filter((each) => each.members.includes(BOT) && !each.is_archived).map(shown),
        args,
      ),
    'conversations.info': (args) => ({ channel: shown(channelOf(args)) }),
    'conversations.rename': (args) => ({
      channel: shown(Object.assign(openChannelOf(args), { name: freeName(args.name) })),
    }),
    'conversations.setTopic'(args) {
      openChannelOf(args).topic = args.topic.length > 250 ? refuse('too_long') : args.topic;
    },
    'conversations.archive'(args) {
      if (channelOf(args).is_archived) refuse('already_archived');
      channelOf(args).is_archived = true;
    },
    'conversations.unarchive'(args, token) {
      if (token !== tokens.user) refuse('not_in_channel');
      if (!channelOf(args).is_archived) refuse('not_archived');
      channelOf(args).is_archived = false;
    },
    'conversations.invite'(args) {
      const [{ members }, users] = [openChannelOf(args), args.users.split(',')];
      for (const user of users) {
        if (!people.has(user)) refuse(user === BOT ? 'cant_invite_self' : 'user_not_found');
        if (members.includes(user)) refuse('already_in_channel');
      }
      members.push(...users);
    },
    'conversations.kick'(args) {
      const { members } = openChannelOf(args);
      if (!members.includes(args.user)) refuse('not_in_channel');
      members.splice(members.indexOf(args.user), 1);
    },
    'conversations.history'(args) {
      const inChannel = ({ ts, thread_ts = ts, subtype }) =>
        thread_ts === ts || subtype === 'thread_broadcast';
      return paged('messages', channelOf(args).messages.filter(inChannel).reverse(), args);
    },
    'conversations.replies'(args) {
      const thread = channelOf(args).messages.filter(({ ts, thread_ts }) =>
        [ts, thread_ts].includes(args.ts),
      );
      return thread.length > 0 ? paged('messages', thread, args) : refuse('thread_not_found');
    },
    'chat.postMessage': ({ text, thread_ts, reply_broadcast, mrkdwn, ...args }) => ({
      ts: say(openChannelOf(args), {
        user: BOT,
        bot_profile: { name: 'Assay' },
        text: text || refuse('no_text'),
        thread_ts,
        subtype: thread_ts && reply_broadcast === 'true' ? 'thread_broadcast' : undefined,
        mrkdwn: mrkdwn !== 'false',
      }),
    }),
  };

  function answer({ url, token, body }: Request) {
    try {
      if (!Object.values(tokens).includes(token)) refuse(token ? 'invalid_auth' : 'not_authed');
      const name = url.pathname.replace('/api/', '');
      const method = methods[name] ?? refuse('unknown_method');
      const scope = scopes.find(([pattern]) => pattern.test(name))?.[1];
      if (scope && !manifest.oauth_config.scopes[token === tokens.bot ? 'bot' : 'user'].includes(scope))
        refuse('missing_scope');
      return { json: { ok: true, ...method(Object.fromEntries(new URLSearchParams(body)), token) } };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { json: { ok: false, error: error.message } };
    }
  }

  const server = await standIn(answer);
  return {
    ...server,
    /** Add these to Assay's environment to connect it. */
    secrets: { ASSAY_SLACK_BOT_TOKEN: tokens.bot, ASSAY_SLACK_USER_TOKEN: tokens.user },
    people,
    channels,
    settings,
    addChannel,
    say,
    channel: (id) => channels.find((channel) => channel.id === id),
    callsTo: (method) => server.requests.filter(({ url }) => url.pathname === `/api/${method}`),
    refuse: (method, error, times = 1) =>
      server.fail(new RegExp(`/${method}$`), { json: { ok: false, error } }, times),
    throttle: (method, seconds, times = 1) =>
      server.fail(
        new RegExp(`/${method}$`),
        {
          status: 429,
          headers: { 'retry-after': String(seconds) },
          json: { ok: false, error: 'ratelimited' },
        },
        times,
      ),
  };
}
