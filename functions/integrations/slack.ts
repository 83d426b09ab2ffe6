import { WebAPIPlatformError, WebAPIRateLimitedError } from '@slack/web-api';
import { messageOf, RateLimited, Refusal } from '#shared/domain/common/refusal.ts';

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

export const rateLimited = (method: string, seconds: number) =>
  new RateLimited(`Slack limits calls to ${method}. Try again in ${Math.ceil(seconds)} s`, seconds);

export function translated(method: string, error: unknown): Error {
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
