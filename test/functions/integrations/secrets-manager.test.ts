import {
  CreateSecretCommand,
  DeleteSecretCommand,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import { afterAll, expect, it } from 'vitest';
import { secretsManager } from '#functions/integrations/secrets-manager.ts';
import { startMoto } from '#test/support/moto.ts';

const moto = await startMoto();
afterAll(moto.stop);

it("reads its own stage's secrets without the line end that a file gave them, and takes a missing one for unset", async () => {
  await new SecretsManagerClient(moto.config).send(
    new CreateSecretCommand({ Name: 'assay-prod/sources/ETHERSCAN_KEY', SecretString: 'the-key\n' }),
  );
  expect(await secretsManager(moto.config, 'prod').get('sources', 'ETHERSCAN_KEY')).toBe('the-key');
  expect(await secretsManager(moto.config, 'dev').get('sources', 'ETHERSCAN_KEY')).toBeUndefined();
});

it('takes a secret that is scheduled for deletion for unset', async () => {
  const client = new SecretsManagerClient(moto.config);
  const Name = 'assay-prod/sources/TOKEN_GITHUB_COM';
  await client.send(new CreateSecretCommand({ Name, SecretString: 'old' }));
  await client.send(new DeleteSecretCommand({ SecretId: Name }));
  expect(await secretsManager(moto.config, 'prod').get('sources', 'TOKEN_GITHUB_COM')).toBeUndefined();
});
