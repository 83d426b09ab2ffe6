import { describe, expect, it } from 'vitest';
import { queues } from '#shared/contracts/messages.ts';
import { readAssembly } from './assembly.ts';

export function operationsSuite(assembly) {
  const { all, functions } = readAssembly(assembly);

  describe('sign-in', () => {
    it("takes the code flow back to the site's own page, and lets nobody sign themselves up", () => {
      expect(all('Cognito::UserPoolClient')).toMatchObject([
        { AllowedOAuthFlows: ['code'], CallbackURLs: ['https://<site/Distribution.DomainName>/signin'] },
      ]);
      expect(all('Cognito::UserPool')).toMatchObject([
        { AdminCreateUserConfig: { AllowAdminCreateUserOnly: true }, MfaConfiguration: 'ON', retained: true },
      ]);
      expect(all('Cognito::UserPoolUser')).toMatchObject([{ Username: 'admin@example.com' }]);
    });

    it('uses the sign-in page that can be told to ask again', () => {
      expect(all('Cognito::UserPoolDomain')).toMatchObject([{ ManagedLoginVersion: 2 }]);
      expect(all('Cognito::ManagedLoginBranding')).toMatchObject([{ ClientId: '<sign-in/Pool/Web>' }]);
    });

    it('tells the two sign-in functions of the pool', () => {
      const told = functions().filter(({ Environment }) => Environment.Variables.ASSAY_OIDC_ISSUER);
      expect(told.map(({ Description }) => Description)).toEqual(['api/auth/provider', 'api/auth/redeem']);
      expect(told[0].Environment.Variables).toMatchObject({
        ASSAY_OIDC_ISSUER: '<sign-in/Pool.ProviderURL>',
        ASSAY_OIDC_CLIENT_ID: '<sign-in/Pool/Web>',
      });
    });
  });

  it('migrates before any endpoint is updated', () => {
    for (const { stackName, dependencies } of assembly.stacks.filter(({ id }) => id.includes('-api-')))
      expect(
        dependencies.map(({ id }) => id),
        stackName,
      ).toContain('assay-trial-workers');
  });

  it('has an alarm for each kind of delivery, on the line that its courier logs', () => {
    const filters = all('Logs::MetricFilter');
    expect(filters.map(({ LogGroupName }) => LogGroupName).sort()).toEqual(
      ['send-mail', 'send-webhook', 'sync-chat'].map((worker) => `<workers/${worker}/Logs>`),
    );
    for (const {
      FilterPattern,
      MetricTransformations: [{ MetricName, MetricNamespace }],
    } of filters) {
      expect(FilterPattern).toBe('{ $.message = "Delivery keeps failing" }');
      expect(all('CloudWatch::Alarm')).toContainEqual(
        expect.objectContaining({ MetricName, Namespace: MetricNamespace, Threshold: 0 }),
      );
    }
  });

  it("mails the operators about any queue's dead letters, and about the API's errors", () => {
    const alarms = all('CloudWatch::Alarm');
    expect(alarms.map(({ Dimensions }) => Dimensions?.[0].Value)).toEqual(
      expect.arrayContaining(['<core/Api>', ...queues.map((name) => `<core/queue-${name}-dead.QueueName>`)]),
    );
    expect(new Set(alarms.flatMap(({ AlarmActions }) => AlarmActions))).toEqual(new Set(['<watch/Alarms>']));
    expect(all('SNS::Subscription')).toMatchObject([{ Endpoint: 'operations@example.com' }]);
  });
}
