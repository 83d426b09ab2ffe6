import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import sharp from 'sharp';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { pdfPictures, pdfText } from '#test/support/pdf.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button, region, tabs } from './support/project.ts';

const SESSION = 's3ss10n-of-the-tester';

const item = (id: number, name: string, output: string) =>
  `<ReportItem port="443" protocol="tcp" svc_name="www" severity="3" pluginID="${id}" pluginName="${name}">
    <description>It should be fixed.</description><plugin_output>${output}</plugin_output></ReportItem>`;
const oldServer = item(1, 'Old web server', 'Server: v1');
const openAdmin = item(2, 'Open admin page', `GET /admin HTTP/1.1\nCookie: sid=${SESSION}`);

async function preview(page: Page, hosts: Record<string, string>) {
  const report = Object.entries(hosts).map(
    ([name, items]) => `<ReportHost name="${name}">${items}</ReportHost>`,
  );
  const buffer = Buffer.from(
    `<NessusClientData_v2><Report>${report.join('')}</Report></NessusClientData_v2>`,
  );
  await button(page, 'Import').click();
  const dialog = page.getByRole('dialog', { name: 'Import findings' });
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'scan.nessus', mimeType: 'text/xml', buffer });
  return dialog;
}

/** A white picture whose secret is a green patch. */
async function screenshot() {
  const patch = { create: { width: 100, height: 40, channels: 3, background: '#00ff00' } } as const;
  const buffer = await sharp({ create: { width: 600, height: 300, channels: 3, background: '#fff' } })
    .composite([{ input: patch, left: 100, top: 100 }])
    .png()
    .toBuffer();
  return { name: 'admin.png', mimeType: 'image/png', buffer };
}

function coloursIn({ data, channels }: { data: Uint8Array | Uint8ClampedArray; channels: number }) {
  const colours = new Set<string>();
  for (let at = 0; at < data.length; at += channels) colours.add(data.subarray(at, at + 3).join());
  return colours;
}

test('a pentest goes from two scans and a redacted screenshot to a retest report', async ({
  page,
  browser,
  apiAs,
}) => {
  const api = await apiAs('auditor');
  const body = { name: 'Harbor Retest', type: 'pentest', assignees: ['auditor@example.com'] };
  const { pid } = await api.call(projectApi.create, { body });
  const params = { pid };
  const open = (tab: string) => tabs(page).filter({ hasText: tab }).click();

  await test.step('the scope is pasted', async () => {
    await signIn(page, 'auditor', `/project/${pid}`);
    await button(page, 'Add targets').click();
    await page.getByRole('dialog').getByRole('textbox').fill('192.0.2.1 Shop\n192.0.2.2 Back office');
    await button(page, 'Add 2 targets').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('the first scan is imported and found valid', async () => {
    await open('Findings');
    const dialog = await preview(page, { '192.0.2.1': oldServer, '192.0.2.2': oldServer + openAdmin });
    await button(dialog, 'Import 2 findings').click();
    await expect(dialog).toBeHidden();
    const found = await api.call(findingApi.list, { params });
    for (const { fid } of found)
      await api.call(findingApi.update, { params: { pid, fid }, body: { triage: { status: 'valid' } } });
    await page.goto(`/project/${pid}/findings?fid=${found[1]?.fid}`);
    await expect(page.getByRole('article', { name: 'Open admin page' })).toContainText('sid=[masked]');
  });

  await test.step('a screenshot is redacted and cropped before it is uploaded', async () => {
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Attach files' }).click();
    await (await choosing).setFiles(await screenshot());
    const editor = page.getByRole('dialog', { name: 'Edit admin.png' });
    const canvas = editor.getByRole('application');
    const drag = (x: number, y: number, toX: number, toY: number) =>
      canvas.dragTo(canvas, { sourcePosition: { x, y }, targetPosition: { x: toX, y: toY } });
    await drag(90, 90, 210, 150);
    await button(editor, 'Arrow').click();
    await drag(350, 200, 230, 140);
    await button(editor, 'Crop').click();
    await drag(50, 50, 450, 250);
    await button(editor, 'Attach').click();
    await expect(button(page, 'Download admin.png')).toBeVisible();
    expect(await api.call(attachmentApi.list, { params })).toHaveLength(1);
  });

  await test.step('a request is masked before it is uploaded', async () => {
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Attach files' }).click();
    const buffer = Buffer.from(`Cookie: sid=${SESSION}`);
    await (await choosing).setFiles({ name: 'request.txt', mimeType: 'text/plain', buffer });
    await button(page, 'Mask and attach').click();
    await expect(button(page, 'Download request.txt')).toBeVisible();
  });

  await test.step('the second scan shows what is fixed, and what has spread', async () => {
    const dialog = await preview(page, { '192.0.2.1': oldServer, '192.0.2.2': '', '192.0.2.3': oldServer });
    await expect(dialog.getByRole('checkbox', { name: 'Add 1 target' })).toBeChecked();
    await dialog.getByRole('tab', { name: 'No longer seen 2' }).click();
    await dialog.getByRole('checkbox', { name: 'Apply all 2' }).check();
    await button(dialog, 'Update 2 findings').click();
    await expect(dialog).toBeHidden();

    await open('Overview');
    const row = (text: string) => region(page, 'Targets').getByRole('row').filter({ hasText: text });
    await expect(row('Shop')).toContainText('Open');
    await expect(row('Back office')).toContainText('Fixed');
    await expect(row('192.0.2.3:443').getByRole('combobox')).toHaveValue('unlisted');
  });

  await test.step('the report has the retest, and neither the session nor the secret pixels', async () => {
    await open('Report');
    await expect(page.getByRole('textbox', { name: 'Components' })).toBeVisible();
    await expect(page.getByRole('textbox', { name: /Codebase|Commit/ })).toHaveCount(0);
    await button(page, 'Create version').click();
    const downloading = page.waitForEvent('download');
    await page
      .getByRole('listitem', { name: 'Version 1' })
      .getByRole('button', { name: 'Download PDF' })
      .click();
    const pdf = await readFile(await (await downloading).path());
    const pages = await pdfText(pdf);
    const text = pages.join(' ').replace(/\s+/g, ' ');
    expect(text).toMatch(/Shop \S+ Open.*Back office .*? Fixed/);
    expect(text).toMatch(/Retest Result Partially Resolved.*Retest Result Resolved/);
    expect(text).toContain('sid=[masked]');
    expect(text).not.toContain(SESSION);

    const [picture] = await pdfPictures(pdf, pages.findIndex((one) => one.includes('admin.png')) + 1);
    expect(picture).toMatchObject({ width: expect.closeTo(400, -1), height: expect.closeTo(200, -1) });
    const colours = picture && coloursIn(picture);
    expect(colours).toContain('0,0,0');
    expect(colours).not.toContain('0,255,0');
  });

  await test.step('the client gets the evidence from the portal, as it was edited', async () => {
    await api.call(publishingApi.findings, { params, body: await api.call(findingApi.list, { params }) });
    const link = await api.call(publishingApi.createLink, { params, body: { email: 'kim@client.example' } });
    const client = await (await browser.newContext()).newPage();
    await client.goto(link.url);
    await client.getByRole('button', { name: /Open admin page/ }).click();
    await expect(client.getByRole('img', { name: 'admin.png' })).toHaveJSProperty('naturalWidth', 400);
    const downloading = client.waitForEvent('download');
    await client.getByRole('button', { name: 'request.txt' }).click();
    expect(await readFile(await (await downloading).path(), 'utf8')).toBe('Cookie: sid=[masked]');
  });
});
