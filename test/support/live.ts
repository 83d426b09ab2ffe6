import WebSocket from 'ws';
import { createClient } from '#shared/contracts/client.ts';
import { Channel } from '#web/api/live/channel.ts';
import { SharedDraft } from '#web/api/live/shared-draft.ts';

/** Resolves once `holds` does. It is asked again at each change of `source`. */
export const until = (source, holds) =>
  new Promise((resolve) => {
    const check = () => holds() && resolve(stop());
    const stop = source.subscribe(check);
    check();
  });

/** The app's own live channel, outside a browser. `heard` gathers all that it is sent. */
export async function watch(origin, token, pid, Socket = WebSocket) {
  const channel = new Channel({ origin, pid, token: () => token, Socket });
  const heard = [];
  channel.subscribe((event) => heard.push(event));
  channel.open();
  await until(channel, () => heard.length > 0);
  return Object.assign(channel, { heard });
}

/** The app's own client of a shared draft, once it is open. */
export async function openDraft({ origin, token, ...options }) {
  const api = createClient({ baseUrl: origin, token: () => token });
  const draft = new SharedDraft({ api, me: '', ...options });
  await until(draft.standing, () => draft.standing.get().isOpen);
  return draft;
}
