import { readFile } from 'node:fs/promises';
import { contentOf } from '#functions/engines/similarity/libraries/packages.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { pdfText } from '#test/support/pdf.ts';
import { expect, pausedChecks, signIn, test } from './support/fixtures.ts';
import { button, region } from './support/project.ts';

const [PROXY, FIRST, SECOND] = ['1a', '2b', '3c'].map((digits) => `0x${digits.repeat(20)}`);

const filesOf = async (name: string, version: string, wanted: RegExp) =>
  [...(await contentOf({ name, version }, () => {})).texts].filter(([path]) => wanted.test(path));

test("Uniswap's pair, flattened behind OpenZeppelin's proxy, is as audited until it is upgraded", async ({
  page,
  browser,
  server,
  apiAs,
}) => {
  const uniswap = await filesOf('@uniswap/v2-core', '1.0.1', /Pair|ERC20|interfaces|libraries/);
  const proxyFiles = await filesOf(
    '@openzeppelin/contracts',
    '4.9.6',
    /^proxy\/(Proxy|ERC1967)|\/(Address|StorageSlot)\./,
  );
  const flat = uniswap
    .map(([path, text]) => `// File: ${path}\n${text.replace(/^import .*/gm, '')}`)
    .join('\n');
  const { etherscan } = server.outside;
  function upgradeTo(implementation: string, code: string) {
    etherscan.verify(1, implementation, { name: 'UniswapV2Pair', compiler: 'v0.5.16+commit.9c3226ce', code });
    etherscan.verify(1, PROXY, {
      name: 'ERC1967Proxy',
      code: Object.fromEntries(proxyFiles),
      implementation,
    });
  }
  upgradeTo(FIRST, flat);

  const [reviewer, admin] = await Promise.all(['reviewer', 'admin'].map(apiAs));
  await admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
  const { pid } = await reviewer.call(projectApi.create, {
    body: {
      name: 'Shoal Swap',
      assignees: ['auditor@example.com'],
      deployments: [{ url: `https://etherscan.io/address/${PROXY}`, description: 'The pair' }],
    },
  });
  const params = { pid };
  await admin.call(projectApi.update, { params, body: { reviewer: ['reviewer@example.com'] } });
  const archive = tarGzOf(uniswap);
  const { id, url } = await reviewer.call(uploadApi.create, {
    params,
    body: { name: 'core.tar.gz', size: archive.length },
  });
  await fetch(url, { method: 'PUT', body: archive });
  await reviewer.call(uploadApi.complete, { params: { pid, id } });
  await expect
    .poll(async () => (await reviewer.call(uploadApi.get, { params: { pid, id } })).sid)
    .toBeDefined();
  await admin.call(firmApi.update, { body: { pausedChecks } });
  await reviewer.call(versionApi.create, { params, body: { signOff: 'signedoff' } });

  await signIn(page, 'auditor', `/project/${pid}`);
  const deployment = region(page, 'Deployments').getByRole('listitem', { name: 'The pair' });
  await button(deployment, 'Compare with the audit').click();
  // The first comparison fetches the known libraries.
  await expect(deployment).toContainText('Identical', { timeout: 120_000 });
  await button(deployment, 'Details').click();
  await expect(region(page, 'Proxy ERC1967Proxy')).toContainText('@openzeppelin/contracts 4.9.6');

  etherscan.verify(1, FIRST, { ...etherscan.find(1, FIRST), libraries: { Oracle: SECOND } });
  await button(page, 'Compare again').click();
  await expect(page.getByRole('dialog')).toContainText(/Inconclusive.*whose code is not verified/);

  upgradeTo(
    SECOND,
    `${flat.replace('amount0In.mul(3)', 'amount0In.mul(2)')}\ncontract Skimmer { address to; }`,
  );
  await button(page, 'Compare again').click();
  const pair = region(page, 'Implementation UniswapV2Pair');
  await expect(pair.getByRole('button', { name: /^Skimmer .* Unaudited$/ })).toBeVisible();
  await expect(pair).toContainText(/Removed:.*amount0In\.mul\(3\).*Added:.*amount0In\.mul\(2\)/);
  await expect(region(page, 'Upgrades')).toContainText(`from ${FIRST} to ${SECOND}`);
  await page.keyboard.press('Escape');
  await expect(deployment).toContainText('1 changed · 1 unaudited');

  await page.goto(`/project/${pid}/report?version=1`);
  const downloading = page.waitForEvent('download');
  await button(page, 'Download PDF').click();
  const pdf = await readFile(await (await downloading).path());
  expect((await pdfText(pdf)).join('').replace(/\s/g, '')).toContain(`${server.url}/verify`);

  const stranger = await browser.newPage();
  await stranger.goto(`${server.url}/verify`);
  const choose = (buffer: Buffer) =>
    stranger
      .locator('input[type=file]')
      .setInputFiles({ name: 'report.pdf', mimeType: 'application/pdf', buffer });
  await choose(pdf);
  await expect(stranger.getByRole('main')).toContainText(/and signed off.*Shoal Swap/);
  await choose(Buffer.concat([pdf, Buffer.from(' ')]));
  await expect(stranger.getByText('Not a report that we know')).toBeVisible();
  await stranger.close();
});
