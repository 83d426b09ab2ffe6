import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { seedPeople } from '#lib/demo/people.ts';
import { httpAs } from '#test/support/assay.ts';
import { startStandIns } from '#test/support/stand-ins/index.ts';
import { standIn } from '#test/support/stand-ins/server.ts';
import { launchMailing } from './mailing-assay.ts';

/** Takes SES's SendEmail, and can be stopped without forgetting what it has. */
async function sesStandIn() {
  const server = await standIn(() => ({
    body: '<SendEmailResponse><SendEmailResult><MessageId>1</MessageId></SendEmailResult></SendEmailResponse>',
  }));
  const subjectsTo = (address) =>
    server.requests
      .map(({ body }) => new URLSearchParams(body))
      .filter((mail) => mail.get('Destination.ToAddresses.member.1') === address)
      .map((mail) => mail.get('Message.Subject.Data'));
  return { ...server, subjectsTo };
}

test('every message arrives, though its receiver was down and Assay was killed', {
  timeout: 180_000,
}, async () => {
  const folder = await mkdtemp(join(tmpdir(), 'assay-outage-'));
  const [outside, ses] = await Promise.all([startStandIns(), sesStandIn()]);
  const { slack } = outside;
  const portal = await standIn(() => ({ json: {} }));
  const secrets = { ...slack.secrets, ASSAY_PORTAL_URL: `${portal.origin}/`, ASSAY_PORTAL_SECRET: 'shared' };
  const start = () => launchMailing(folder, ses.origin, { ...outside.environment, ...secrets });
  let assay = await start();
  onTestFinished(async () => {
    await assay.kill();
    await Promise.allSettled([outside.close(), ses.close(), portal.close()]);
    await rm(folder, { recursive: true, force: true });
  });

  await seedPeople(assay.origin);
  const signIn = async (email) =>
    httpAs(() => assay.origin, (await httpAs(() => assay.origin).post('/api/auth/local', { email })).token);
  const [admin, auditor] = [await signIn('admin@example.com'), await signIn('auditor@example.com')];
  const failures = () => admin.get('/api/admin/delivery/list');
  const until = (look) => expect.poll(look, { timeout: 140_000, interval: 200 });
  const project = { name: 'V0', slack: true, assignees: ['auditor@example.com', 'auditor2@example.com'] };
  await auditor.post('/api/project/create', { ...project, pid: 'early' });
  await until(() => [slack.channels[0]?.members.length, ses.requests.length]).toEqual([3, 2]);

  await Promise.all([slack.close(), ses.close(), portal.close()]);
  const { fid } = await auditor.post('/api/finding/early/create', { title: 'Stale price' });
  await auditor.post('/api/portal/early/findings/publish', [{ fid }]);
  const update = (fields) => auditor.patch('/api/project/early/update', fields);
  for (const name of ['V1', 'V2']) await update({ name });
  await until(async () => new Set((await failures()).map(({ kind }) => kind)).size).toBe(3);
  await auditor.post('/api/project/create', { ...project, pid: 'late', name: 'Late' });
  await update({ name: 'V3', status: 'delivered' });
  await assay.kill();

  await Promise.all([slack.reopen(), ses.reopen(), portal.reopen()]);
  assay = await start();
  await until(() => [
    slack.channels[0].is_archived,
    slack.channels[1]?.members.length,
    ses.requests.length,
    portal.requests.length,
  ]).toEqual([true, 3, 7, 1]);

  expect(slack.channels.map(({ name }) => name)).toEqual([
    'assay-project-v3-early',
    'assay-project-late-late',
  ]);
  expect(slack.channels[0].messages.slice(1).map(({ text }) => text)).toEqual([
    '• Name: V1',
    '• Name: V2',
    '• Status: Delivered\n• Name: V3',
  ]);
  expect(ses.subjectsTo('auditor2@example.com').slice(2).sort()).toEqual([
    'New Project "Late" Created',
    'Project "Late" has been assigned to you',
    ...['V1', 'V2', 'V3'].map((name) => `Project "${name}" Updated`),
  ]);
  await until(failures).toEqual([]);
});
