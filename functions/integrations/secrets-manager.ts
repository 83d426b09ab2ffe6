import {
  GetSecretValueCommand,
  InvalidRequestException,
  ResourceNotFoundException,
  SecretsManagerClient,
  type SecretsManagerClientConfig,
} from '@aws-sdk/client-secrets-manager';
import { secretId } from '#shared/contracts/resources.ts';
import type { Secrets } from './secrets.ts';

export function secretsManager(config: SecretsManagerClientConfig, stage: string): Secrets {
  const client = new SecretsManagerClient(config);
  return {
    async get(group, name) {
      try {
        const secret = await client.send(
          new GetSecretValueCommand({ SecretId: secretId(stage, group, name) }),
        );
        return secret.SecretString?.trim() || undefined;
      } catch (error) {
        if (error instanceof ResourceNotFoundException) return undefined;
        // A deleted secret lingers for 7 to 30 days, in case it is wanted back.
        if (error instanceof InvalidRequestException && /delet/i.test(error.message)) return undefined;
        throw error;
      }
    },
  };
}
