import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { startLocalAssay } from '#lib/local/host.ts';
import { isPublicMail } from '#shared/domain/people/people.ts';
import { httpAs } from '#test/support/assay.ts';
import { startProvider } from '#test/support/stand-ins/oidc.ts';

const [provider, dataFolder] = await Promise.all([
  startProvider(),
  mkdtemp(join(tmpdir(), 'assay-provider-')),
]);
let local;
afterAll(async () => {
  await local.close();
  await provider.stop();
  await rm(dataFolder, { recursive: true });
});

const as = (token) => httpAs(() => local.origin, token);

/** Without a first admin, it starts with the picker. */
async function restart(ASSAY_FIRST_ADMIN) {
  await local?.close();
  const oidc = { ASSAY_OIDC_ISSUER: provider.issuer, ASSAY_OIDC_CLIENT_ID: 'assay', ASSAY_FIRST_ADMIN };
  local = await startLocalAssay({
    port: 0,
    dataFolder,
    webFolder: dataFolder,
    environment: ASSAY_FIRST_ADMIN ? oidc : {},
  });
}

async function redeem(email) {
  provider.vouchFor({ email, email_verified: true });
  const authorizationUrl = `${provider.issuer}/authorize`;
  return as().send(
    'POST',
    '/api/auth/oidc',
    await provider.authorize({ authorizationUrl, clientId: 'assay' }),
  );
}

const signIn = async (email) => as((await redeem(email)).body.token);

test("a provider ends the picker's sessions, and lets its first admin into the firm", async () => {
  await restart();
  const { token } = await as().post('/api/auth/local', { email: 'admin@example.com' });
  await restart('chief@firm.example');
  expect((await as(token).send('GET', '/api/auth/me')).status).toBe(401);
  const chief = await signIn('chief@firm.example');
  expect(await chief.get('/api/auth/me')).toMatchObject({ email: 'chief@firm.example', superadmin: true });
  expect((await chief.get('/api/firm')).domains).toEqual(['example.com', 'firm.example']);
});

test("an API token lapses 30 days after its owner's last sign-in, and so does one that it made", async () => {
  await restart('chief@firm.example');
  const pass = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);
  onTestFinished(vi.useRealTimers);
  const first = as((await (await signIn('ci@firm.example')).post('/api/token/create', { name: 'CI' })).token);
  pass(29);
  const second = as((await first.post('/api/token/create', { name: 'Heir' })).token);
  pass(2);
  for (const caller of [first, second])
    expect((await caller.send('GET', '/api/auth/me')).body.reason).toContain('not signed in for 30 days');
  await signIn('ci@firm.example');
  expect((await first.send('GET', '/api/auth/me')).status).toBe(200);
});

test('naming someone whom the firm knows gives them nothing', async () => {
  await restart('chief@firm.example');
  const colleague = await signIn('nia@firm.example');
  await restart('nia@firm.example');
  expect(await colleague.get('/api/auth/me')).toMatchObject({ superadmin: false });
});

test('a public mail domain lets in only the addresses that have an account', async () => {
  await restart('chief@firm.example');
  await restart('founder@gmail.com');
  expect(await (await signIn('founder@gmail.com')).get('/api/auth/me')).toMatchObject({ superadmin: true });
  for (const stranger of ['anyone@gmail.com', 'chief@gmail.com'])
    expect(await redeem(stranger)).toMatchObject({
      status: 401,
      body: { reason: expect.stringContaining('no account') },
    });
  expect(['a@yahoo.co.uk', 'a@proton.me', 'a@mail.firm.example', 'a@firm.io'].map(isPublicMail)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
