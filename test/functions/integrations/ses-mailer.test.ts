import {
  SESClient,
  SESServiceException,
  SendEmailCommand,
  VerifyEmailIdentityCommand,
} from '@aws-sdk/client-ses';
import { mockClient } from 'aws-sdk-client-mock';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { sesMailer } from '#functions/integrations/ses-mailer.ts';
import { mailerContract } from '#test/support/contract-suites/mailer.ts';
import { startMoto } from '#test/support/moto.ts';

const FROM = 'assay@example.com';
const mail = { to: 'ann@example.com', subject: 'Hello', html: '<p>Hi</p>', text: 'Hi' };

const moto = await startMoto();
afterAll(moto.stop);
await new SESClient(moto.config).send(new VerifyEmailIdentityCommand({ EmailAddress: FROM }));

async function sent() {
  const { ses } = await (await fetch(`${moto.config.endpoint}/moto-api/data.json`)).json();
  return (ses?.Message ?? []).map(({ destinations, subject, body }) => ({
    to: destinations.ToAddresses.join(),
    subject,
    html: body,
  }));
}

mailerContract(() => sesMailer(moto.config, FROM), sent);

it('says so when the sender is not verified', async () => {
  await expect(sesMailer(moto.config, 'other@example.org').send(mail)).rejects.toMatchObject({
    name: 'Refusal',
    message: expect.stringMatching(/MessageRejected.*not verified/),
  });
});

function mockedSes() {
  const ses = mockClient(SESClient);
  onTestFinished(() => ses.restore());
  return ses;
}

it('sends both parts, as UTF-8', async () => {
  const ses = mockedSes().resolves({});
  await sesMailer(moto.config, FROM).send(mail);
  expect(ses.commandCalls(SendEmailCommand)[0].args[0].input.Message.Body).toEqual({
    Html: { Data: mail.html, Charset: 'UTF-8' },
    Text: { Data: mail.text, Charset: 'UTF-8' },
  });
});

it.each([
  ['Throttling', 'Maximum sending rate exceeded.', 'RateLimited'],
  ['Throttling', 'Daily message quota exceeded.', 'Error'],
  ['AccountSendingPausedException', 'Sending is paused.', 'Error'],
  ['InvalidParameterValue', 'Illegal address', 'Refusal'],
])('takes %s, "%s" for a %s', async (name, message, kind) => {
  mockedSes().rejects(new SESServiceException({ name, message, $fault: 'client', $metadata: {} }));
  await expect(sesMailer(moto.config, FROM).send(mail)).rejects.toMatchObject({ name: kind });
});
