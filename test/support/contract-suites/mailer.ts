import { describe, expect, it } from 'vitest';
import type { Mailer } from '#functions/integrations/mailer.ts';
import type { Mail } from '#shared/domain/notifications/delivery.ts';

/** What every implementation of `Mailer` promises. `sent` gives what has arrived, oldest first. */
export function mailerContract(mailer: () => Mailer, sent: () => Promise<Partial<Mail>[]>) {
  const mail = { to: 'ann@example.com', subject: 'Hello', html: '<p>Hi</p>', text: 'Hi' };

  describe('the contract of a mailer', () => {
    it('delivers a mail to its one address, whatever text it holds', async () => {
      const given = { to: "o'neil+a@example.com", subject: 'é監🔒 "a" <&>', html: '<p>é監🔒 &amp; →</p>' };
      await mailer().send({ ...mail, ...given });
      expect((await sent()).at(-1)).toMatchObject(given);
    });

    it('keeps a subject to one line of plain text', async () => {
      await mailer().send({ ...mail, subject: 'Hi\r\nBcc: eve@example.org\u2028=?utf-8?b?eA==?=\u0000' });
      expect((await sent()).at(-1).subject).toBe('Hi Bcc: eve@example.org = ?utf-8?b?eA== ?=');
    });

    it.each([
      '',
      'ann',
      'ann@example.com, eve@example.org',
      'ann@example.com\r\nBcc: eve@example.org',
      'änn@example.com',
    ])('refuses the address %j for good', async (to) => {
      const { length } = await sent();
      await expect(mailer().send({ ...mail, to })).rejects.toMatchObject({ name: 'Refusal' });
      expect(await sent()).toHaveLength(length);
    });
  });
}
