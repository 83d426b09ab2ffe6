import { LogLevel, WebAPIPlatformError, WebAPIRateLimitedError, WebClient } from '@slack/web-api';
import { slackPauses } from '#functions/store/chat.ts';
import { write } from '#functions/store/commit.ts';
import { NOT_CONNECTED } from '#shared/domain/chat.ts';
import { messageOf, RateLimited, Refusal } from '#shared/domain/refusal.ts';
import type { Host } from './host.ts';

/** Slack has turned a call down, and would again. */
export class SlackRefusal extends Refusal {
  constructor(
    method: string,
    readonly code: string,
  ) {
    super(409, `Slack refused ${method}: ${code}`);
  }
}

/** Slack is down or won't take the token. The same call will work once that is mended. */
export class SlackUnavailable extends Error {
  override name = 'SlackUnavailable';
}

const PASSING = [
  ...['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout', 'ratelimited'],
  ...['invalid_auth', 'not_authed', 'token_revoked', 'token_expired', 'account_inactive'],
];

const rateLimited = (method: string, seconds: number) =>
  new RateLimited(`Slack limits calls to ${method}. Try again in ${Math.ceil(seconds)} s`, seconds);

function translated(method: string, error: unknown): Error {
  if (error instanceof WebAPIRateLimitedError) return rateLimited(method, error.retryAfter);
  if (!(error instanceof WebAPIPlatformError))
    return new SlackUnavailable(`Slack can't be reached: ${messageOf(error)}`);
  const code = error.data.error;
  // The client passes on a body that is not JSON, such as a proxy's page, as if it were an error code.
  if (!/^\w{1,80}$/.test(code ?? ''))
    return new SlackUnavailable(`Slack's answer to ${method} can't be read`);
  return PASSING.includes(code)
    ? new SlackUnavailable(`Slack answered ${method} with ${code}`)
    : new SlackRefusal(method, code);
}

/** For `catch`: lets these of Slack's error codes pass as undefined. */
export const ignoring =
  (...codes: string[]) =>
  (error: unknown): undefined => {
    if (!(error instanceof SlackRefusal && codes.includes(error.code))) throw error;
  };

/** The official client, without its own half hour of retries: deliveries have theirs, and requests can't wait. */
export class Slack extends WebClient {
  constructor(
    private readonly host: Host,
    token: string,
  ) {
    super(token, {
      slackApiUrl: `${host.outside.ASSAY_SLACK_API}/`,
      timeout: 10_000,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      logLevel: LogLevel.ERROR,
    });
  }

  override async apiCall(method: string, options?: Record<string, unknown>) {
    const wait = ((await slackPauses.get(this.host, { method }))?.until ?? 0) - Date.now();
    if (wait > 0) throw rateLimited(method, wait / 1000);
    try {
      return await super.apiCall(method, options);
    } catch (error) {
      if (error instanceof WebAPIRateLimitedError)
        await write(this.host, [slackPauses.put({ method, until: Date.now() + error.retryAfter * 1000 })]);
      throw translated(method, error);
    }
  }
}

export async function slackAsBot(host: Host): Promise<Slack> {
  const token = await host.secrets.get('chat', 'SLACK_BOT_TOKEN');
  if (!token) throw new SlackUnavailable(NOT_CONNECTED);
  return new Slack(host, token);
}

/** A bot can't reopen a channel. */
export async function slackAsUser(host: Host): Promise<Slack> {
  const token = await host.secrets.get('chat', 'SLACK_USER_TOKEN');
  if (token) return new Slack(host, token);
  throw new Refusal(
    409,
    'Slack lets only a person reopen a channel. Do it in Slack, or set the secret SLACK_USER_TOKEN',
  );
}
