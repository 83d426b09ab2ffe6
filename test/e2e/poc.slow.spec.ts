import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { lendCompilers, setUpForge } from '#functions/engines/evm/forge/install.ts';
import { fetchCompiler } from '#functions/engines/solidity/compile/solc.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { roundApi } from '#shared/contracts/round.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { auditedVault, cheats, fixedVault, sweepProof } from '#test/support/foundry-project.ts';
import { expect, pausedChecks, signIn, test } from './support/fixtures.ts';
import { button, region, reportText } from './support/project.ts';

const RUN = { timeout: 180_000 };

/** As a zip from GitHub has it: with forge-std's folder empty. */
const zipped = ({ 'lib/forge-std/src/Test.sol': _, ...files }) => tarGzOf(files);

/** Runs plain forge on these files, as the client would. */
async function forgeTest(home, files, args) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, 'repository', path)), { recursive: true });
    writeFileSync(join(home, 'repository', path), content);
  }
  await lendCompilers(home, [await fetchCompiler('0.8.17', () => {})]);
  const options = { cwd: join(home, 'repository'), env: { HOME: home }, encoding: 'utf8' };
  return spawnSync(await setUpForge(() => {}), ['test', '--offline', ...args], options).stdout;
}

test.skip(process.platform !== 'linux', 'The sandbox needs Linux');

test('a finding goes from a passing proof, through a fix in another file, to "No longer reproduces" in the PDF', async ({
  page,
  apiAs,
}, info) => {
  test.slow();
  const [auditor, reviewer, admin] = await Promise.all(['auditor', 'reviewer', 'admin'].map(apiAs));
  const { pid } = await auditor.call(projectApi.create, {
    body: { name: 'Sweepable vault', assignees: ['auditor@example.com'], reviewer: ['reviewer@example.com'] },
  });
  const params = { pid };
  async function upload(bytes) {
    await admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
    const { id, url } = await auditor.call(uploadApi.create, {
      params,
      body: { name: 'vault.tar.gz', size: bytes.length },
    });
    await fetch(url, { method: 'PUT', body: bytes });
    await auditor.call(uploadApi.complete, { params: { pid, id } });
    const sidOf = async () => (await auditor.call(uploadApi.get, { params: { pid, id } })).sid;
    await expect.poll(sidOf).toBeDefined();
    await admin.call(firmApi.update, { body: { pausedChecks } });
    return sidOf();
  }
  async function choose(opener, name, buffer) {
    const choosing = page.waitForEvent('filechooser');
    await opener.click();
    await (await choosing).setFiles({ name, buffer, mimeType: 'application/octet-stream' });
  }
  const from = await upload(zipped(auditedVault));
  const locations = [{ file: `${from}/src/Vault.sol`, start: 11, end: 14 }];
  const { fid } = await auditor.call(findingApi.create, {
    params,
    body: {
      title: 'Anyone can sweep the vault',
      severity: 'critical',
      description: 'The guard is no guard.',
      locations,
    },
  });
  const dialog = page.getByRole('dialog');

  await test.step('mount the missing library', async () => {
    await signIn(page, 'auditor', `/project/${pid}/code`);
    await expect(page.getByText('1 library is missing')).toBeVisible();
    await button(page, 'Libraries').click();
    await button(dialog.getByRole('listitem', { name: 'lib/forge-std' }), 'Choose…').click();
    const library = tarGzOf({ 'forge-std/src/Test.sol': cheats, 'forge-std/README.md': 'Cheatcodes' });
    await choose(button(dialog, 'Upload an archive instead'), 'forge-std.tar.gz', library);
    await button(region(page, 'Mounted'), 'Browse').click();
    await expect(dialog).toContainText('interface Vm');
  });

  await test.step('write and run the proof', async () => {
    await page.goto(`/project/${pid}/findings?fid=${fid}`);
    await button(page, 'Write a proof').click();
    const editor = dialog.getByRole('textbox', { name: 'Proof of concept' });
    await expect(editor).toContainText('contract ProofOfConcept is Base');
    await choose(button(dialog, 'Upload'), 'Sweep.t.sol', Buffer.from(sweepProof));
    await expect(editor).toContainText('test_strangerSweeps');
    await editor.press('ControlOrMeta+End');
    await editor.pressSequentially('// Typed here');
    await auditor.call(findingApi.delete, { params: { pid, fid } });
    await button(dialog, 'Restore it').click();
    await expect(button(dialog, 'Restore it')).toBeHidden();
    await editor.press('ControlOrMeta+Enter');
    await expect(region(page, 'Logs')).toContainText('The thief has it all', RUN);
    const trace = region(page, 'Call trace');
    await trace.getByRole('button', { name: /^Vault::sweep/ }).click();
    await expect(trace).toContainText('emit Paid');
    await expect(trace.getByRole('link', { name: 'Vault.sol:11' })).toHaveAttribute(
      'href',
      /Vault\.sol#L11-11$/,
    );
    await button(dialog, 'Close').first().click();
    await expect(page.getByRole('article')).toContainText(/Reproduced at \w{7}/);
  });

  await test.step("break a property of the client's set-up", async () => {
    await page.goto(`/project/${pid}/proofs?view=tested`);
    await button(page, 'Add a property').first().click();
    await dialog.getByRole('combobox', { name: 'Start from' }).selectOption('Base (test/Base.sol)');
    await dialog
      .getByRole('textbox', { name: 'Solidity expression' })
      .fill('address(vault).balance >= vault.total()');
    await button(dialog, 'Add and test').click();
    await expect(region(page, 'Property')).toContainText(/Broken.*Vault\.sweep/s, RUN);
    const raised = async () => (await auditor.all(findingApi.list, { params })).find(({ rule }) => rule);
    await expect.poll(raised).toMatchObject({ poc: expect.stringContaining('test_breaksTheProperty') });
  });

  await test.step('review the fix', async () => {
    await auditor.call(roundApi.create, { params, body: { from, to: await upload(zipped(fixedVault)) } });
    await page.goto(`/project/${pid}/fixes`);
    const pane = page.getByRole('article', { name: 'Anyone can sweep the vault' });
    await expect(pane).toContainText(/Untouched.*No longer reproduces.*Not the owner/s, RUN);
    await button(page, '1 broken, 1 removed').click(RUN);
    await expect(dialog.getByRole('listitem')).toHaveText([
      /Broken.*test_anyoneSweeps/,
      /Removed.*test_owner/,
    ]);
    await page.keyboard.press('Escape');
    await pane.getByRole('combobox', { name: 'Status' }).selectOption('Resolved');
    await button(pane, 'Save and go on').click();
    await expect(page.getByRole('list', { name: 'In report' })).toContainText('Resolved');
  });

  await test.step('see what the tests never run', async () => {
    await page.goto(`/project/${pid}/scope`);
    await expect(page.getByRole('meter', { name: 'Tested lines of Vault.sol' })).toBeVisible();
    await page.getByRole('link', { name: 'Vault.sol' }).click();
    await expect(page.getByTitle('No test runs this line').last()).toContainText('total = 0');
  });

  expect(await reportText(page)).toMatch(
    /\w{7} Reproduced \w{7} No longer reproduces Not the owner.*test_strangerSweeps.*Typed here/,
  );

  await test.step('the client runs the published proof', async () => {
    const { rev } = await reviewer.call(findingApi.get, { params: { pid, fid } });
    await reviewer.call(findingApi.update, {
      params: { pid, fid },
      body: { rev, review: { 'reviewer@example.com': 'approved' } },
    });
    await auditor.call(publishingApi.findings, { params, body: [{ fid }] });
    await page.goto(`/portal/${pid}?preview`);
    const downloading = page.waitForEvent('download');
    await button(page, 'Proofs of concept').click();
    const proofs = unzipSync(readFileSync(await (await downloading).path()));
    const [, pattern] = /--match-path '(.+)'/.exec(Buffer.from(proofs['PROOFS.md']).toString());
    const folder = (name) =>
      Object.fromEntries(
        Object.entries(proofs).flatMap(([path, bytes]) =>
          name.test(path) ? [[path.replace(name, ''), bytes]] : [],
        ),
      );
    const alone = folder(/^at-\w{7}\//);
    expect(alone).not.toHaveProperty(['test/Vault.t.sol']);
    expect(await forgeTest(info.outputPath('alone'), alone, [])).toContain('[PASS] test_strangerSweeps');
    const repository = { ...fixedVault, ...folder(/^for-your-repository\//) };
    const printed = await forgeTest(info.outputPath('client'), repository, ['--match-path', pattern]);
    expect(printed).toContain('[FAIL: Not the owner] test_strangerSweeps');
    expect(printed).not.toContain('VaultTest');
  });
});
