import { postWebhook } from '#functions/integrations/webhook.ts';
import { courier } from '#functions/middleware/courier.ts';
import type { PortalEvent } from '#functions/services/portal/publish.ts';
import { workers } from '#shared/contracts/workers.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

/** In order, so that a withdrawal never overtakes what it withdraws. */
export const handler = courier<PortalEvent>(workers.sendWebhook, {
  inOrder: true,
  async send(host, { id, created, payload }) {
    const url = await host.secrets.get('portal', 'PORTAL_URL');
    if (!url) return undefined;
    const secret = await host.secrets.get('portal', 'PORTAL_SECRET');
    if (!secret) throw invalid('PORTAL_SECRET is not set, and nothing is sent unsigned');
    await postWebhook({ url, secret }, id, { ...payload, timestamp: new Date(created).toISOString() });
    return undefined;
  },
});
