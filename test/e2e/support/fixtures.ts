import { test as base, expect, type Page } from '@playwright/test';
import { checkIds } from '#shared/catalogue/checks.ts';
import { authApi } from '#shared/contracts/auth.ts';
import { type Client, createClient } from '#shared/contracts/client.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { type Server, startServer } from './server.ts';

interface Fixtures {
  /** The API as a demo user, such as "auditor", for setting a scene. */
  apiAs: (user: string) => Promise<Client>;
  failOnPageErrors: undefined;
}

/** Only these start by themselves, or every upload would set off a dozen. Tests ask for any other. */
const AUTOMATIC = ['cloc', 'solidity-rs', 'slither'];
export const pausedChecks = checkIds.filter((id) => !AUTOMATIC.includes(id));

async function clientAs(server: Server, user: string): Promise<Client> {
  const clientWith = (token?: string) => createClient({ baseUrl: server.url, token: () => token });
  const { token } = await clientWith().call(authApi.signIn, { body: { email: `${user}@example.com` } });
  return clientWith(token);
}

/** Tests share one server. Any uncaught error or violation of the content security policy fails a test. */
export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer();
      const admin = await clientAs(server, 'admin');
      await admin.call(firmApi.update, { body: { pausedChecks } });
      await use(server);
      await server.close();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  baseURL: ({ server }, use) => use(server.url),

  apiAs: ({ server }, use) => use((user) => clientAs(server, user)),

  failOnPageErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('weberror', (error) => errors.push(String(error.error().stack)));
      await context.addInitScript(() => {
        addEventListener('securitypolicyviolation', (event) => {
          throw new Error(
            `CSP: ${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`,
          );
        });
      });
      await use(undefined);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

/** Opens `path` as a demo user, such as "auditor", by way of the sign-in page. */
export async function signIn(page: Page, user: string, path = '/') {
  await page.goto(path);
  await page.getByRole('button', { name: new RegExp(`\\b${user}@example\\.com`) }).click();
  await expect(page.getByRole('navigation', { name: 'Main' })).toBeVisible();
}

export async function signOut(page: Page) {
  await page.getByRole('button', { name: /user menu/ }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in to Assay' })).toBeVisible();
}
