import { LogLevel, WebAPIRateLimitedError, WebClient } from '@slack/web-api';
import type { Host } from '#functions/integrations/host.ts';
import { rateLimited, SlackUnavailable, translated } from '#functions/integrations/slack.ts';
import { slackPauses } from '#functions/store/chat.ts';
import { write } from '#functions/store/commit.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { NOT_CONNECTED } from '#shared/domain/notifications/chat.ts';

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
