import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startLocalAssay } from '#lib/local/host.ts';
import { smtpMailerIn } from '#lib/local/smtp-mailer.ts';
import { httpAs } from '#test/support/assay.ts';
import { mailerContract } from '#test/support/contract-suites/mailer.ts';
import { scratchFolder } from './scratch.ts';

const received = [];
const refusals = { 'nobody@example.com': 550, 'full@example.com': 452 };
const server = new SMTPServer({
  allowInsecureAuth: true,
  disableReverseLookup: true,
  disabledCommands: ['STARTTLS'],
  onAuth: ({ password }, _, done) =>
    done(password === 'p@ss' ? null : new Error('Wrong password'), { user: 'assay' }),
  onRcptTo: ({ address }, _, done) =>
    done(refusals[address] && Object.assign(new Error('Not here'), { responseCode: refusals[address] })),
  async onData(stream, { envelope }, done) {
    const { subject, html } = await simpleParser(stream);
    received.push({ to: envelope.rcptTo.map(({ address }) => address).join(), subject, html });
    done();
  },
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => new Promise((closed) => server.close(closed)));

const settings = (password = 'p%40ss') => ({
  ASSAY_SMTP_URL: `smtp://assay:${password}@127.0.0.1:${server.server.address().port}`,
  ASSAY_MAIL_FROM: 'Assay <assay@example.com>',
});

mailerContract(
  () => smtpMailerIn(settings()),
  async () => [...received],
);

test.each([
  ['an unknown recipient for good', 'nobody@example.com', undefined, 'Refusal'],
  ['a full mailbox for now', 'full@example.com', undefined, 'Error'],
  ['a wrong password for now', 'ann@example.com', 'wrong', 'Error'],
])('fails on %s', async (_, to, password, name) => {
  const mail = { to, subject: 'Hello', html: '<p>Hi</p>', text: 'Hi' };
  await expect(smtpMailerIn(settings(password)).send(mail)).rejects.toMatchObject({ name });
});

test('names what the configuration lacks', () => {
  expect(() => smtpMailerIn({ ASSAY_SMTP_URL: 'mail.example.com' })).toThrow('ASSAY_SMTP_URL must be');
  expect(() => smtpMailerIn({ ASSAY_SMTP_URL: 'smtp://127.0.0.1' })).toThrow('Set ASSAY_MAIL_FROM');
});

test("a client's contact gets their link", async () => {
  const local = await startLocalAssay({
    port: 0,
    dataFolder: await scratchFolder(),
    webFolder: '',
    environment: settings(),
  });
  onTestFinished(local.close);
  const { token } = await httpAs(() => local.origin).post('/api/auth/local', { email: 'admin@example.com' });
  const admin = httpAs(() => local.origin, token);
  const { pid } = await admin.post('/api/project/create', { name: 'Vault' });
  await admin.post(`/api/portal/${pid}/link/create`, {
    email: 'zoe@client.example',
    name: 'Zoe',
    send: true,
  });
  await local.queues.idle();
  expect(received.at(-1)).toMatchObject({
    to: 'zoe@client.example',
    html: expect.stringContaining(`/portal/${pid}`),
  });
});
