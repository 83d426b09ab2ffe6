import { createClient } from '#shared/contracts/client.ts';
import { portalApi, publishingApi } from '#shared/contracts/portal.ts';
import type { Staff } from './people.ts';

/** The client has been told of the first two findings early, and has answered. */
export async function seedPortal(as: Staff, pid: string, fids: string[]): Promise<void> {
  const params = { pid };
  const [inflation, sweep] = fids;
  await as.auditor.call(publishingApi.findings, { params, body: fids.slice(0, 2).map((fid) => ({ fid })) });
  const { url, token } = await as.bd.call(publishingApi.createLink, {
    params,
    body: { email: 'nora@harbor.example', name: 'Nora Lindqvist' },
  });
  const client = createClient({ baseUrl: new URL(url).origin, token: () => token });
  await client.call(portalApi.reply, {
    params,
    body: { fid: inflation, text: 'Would burning the first thousand shares be enough, as Uniswap does?' },
  });
  await client.call(portalApi.reply, {
    params,
    body: {
      fid: sweep,
      kind: 'acknowledge',
      text: 'The owner will be a 3-of-5 multi-signature wallet at launch.',
    },
  });
}
