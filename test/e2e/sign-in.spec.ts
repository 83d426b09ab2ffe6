import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { startProvider } from '#test/support/stand-ins/oidc.ts';
import { launch } from './support/server.ts';

let provider, data, assay;

test.beforeAll(async () => {
  provider = await startProvider();
  data = await mkdtemp(join(tmpdir(), 'assay-oidc-'));
  assay = await launch(data, '0', {
    ASSAY_OIDC_ISSUER: provider.issuer,
    ASSAY_OIDC_CLIENT_ID: 'assay',
    ASSAY_FIRST_ADMIN: 'chief@firm.example',
  });
});

test.afterAll(async () => {
  await assay.stop();
  await provider.stop();
  await rm(data, { recursive: true });
});

async function signInWith(page, given) {
  provider.vouchFor({ email: 'Nia@firm.example', email_verified: true, name: 'Nia Okafor', ...given });
  await page.getByRole('button', { name: 'Continue with your work account' }).click();
}

test('a colleague signs in at the provider, gets an account, and lands where they were going', async ({
  page,
}) => {
  await page.goto(`${assay.url}/schedule`);
  await signInWith(page, { email_verified: 'true' });
  await expect(page).toHaveURL(`${assay.url}/schedule`);
  await expect(page.getByRole('button', { name: /user menu/ })).toContainText('Nia Okafor');
  await expect(page.getByRole('link', { name: 'Admin' })).toHaveCount(0);
});

test('the first admin is a super-admin, and the picker is closed', async ({ page, request }) => {
  await page.goto(assay.url);
  await signInWith(page, { email: 'chief@firm.example' });
  await expect(page.getByRole('link', { name: 'Admin' })).toBeVisible();
  const picked = await request.post(`${assay.url}/api/auth/local`, { data: { email: 'chief@firm.example' } });
  expect([picked.status(), (await request.get(`${assay.url}/api/auth/local`)).status()]).toEqual([403, 403]);
});

test('a token that is wrong in any way is refused with the cause', async ({ page }) => {
  await page.goto(assay.url);
  for (const [fault, cause] of [
    [{ exp: Math.floor(Date.now() / 1000) - 600 }, 'has expired'],
    [{ aud: 'another-app' }, '"aud" is wrong'],
    [{ iss: 'https://elsewhere.example' }, '"iss" is wrong'],
    [{ nonce: 'replayed' }, 'another browser'],
    [{ email_verified: false }, 'has not verified'],
    [{ email: 'nia@firm.example.org' }, 'not on a company domain'],
  ]) {
    await signInWith(page, fault);
    await expect(page.getByRole('alert')).toContainText(cause);
  }

  provider.service.once('beforeResponse', ({ body }) => {
    const [header, , signature] = body.id_token.split('.');
    const forged = Buffer.from(JSON.stringify({ email: 'chief@firm.example' })).toString('base64url');
    body.id_token = [header, forged, signature].join('.');
  });
  await signInWith(page, {});
  await expect(page.getByRole('alert')).toContainText("provider's signature");

  await page.goto(`${assay.url}/signin?code=planted&state=planted`);
  await expect(page.getByRole('alert')).toContainText('not begun in this tab');
});

test('after a sign-out, the provider is told to ask who it is', async ({ page }) => {
  const prompts = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname === '/authorize') prompts.push(searchParams.get('prompt'));
  });
  await page.goto(assay.url);
  await signInWith(page, {});
  await page.getByRole('button', { name: /user menu/ }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await signInWith(page, {});
  await expect.poll(() => prompts).toEqual([null, 'login']);
});
