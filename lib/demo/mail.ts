import { emailApi } from '#shared/contracts/delivery.ts';
import { signInAll } from './people.ts';

/** The rest of the demo is made in silence, so this is all that its mailbox starts with. */
export async function seedMail(origin: string): Promise<void> {
  const { lead } = await signInAll(origin);
  await lead.call(emailApi.send, {
    body: {
      recipients: ['auditor2@example.com'],
      subject: 'Choosing what Assay mails you',
      message:
        '<p>Each project has a <b>Subscription</b> line under People. Auditors start on Standard. ' +
        'Pick All on an audit that you share, and you will hear of every finding too.</p>',
    },
  });
}
