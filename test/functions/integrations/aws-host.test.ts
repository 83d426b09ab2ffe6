import { afterAll, expect, it, vi } from 'vitest';
import { awsHost } from '#functions/integrations/aws-host.ts';

const environment = {
  AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
  AWS_REGION: 'us-east-1',
  AWS_PROFILE: undefined,
  AWS_ACCESS_KEY_ID: 'testing',
  AWS_SECRET_ACCESS_KEY: 'testing',
  ASSAY_STAGE: 'prod',
  ASSAY_BUCKET_REPORTS: 'the-reports',
};
for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
afterAll(() => vi.unstubAllEnvs());

it('is made once, from the environment', async () => {
  expect(awsHost()).toBe(awsHost());
  expect(awsHost().stage).toBe('prod');
  expect(await awsHost().blobs.downloadUrl('reports', 'v1.pdf')).toContain('/the-reports/v1.pdf?');
});

it('names the missing variable when a handler reaches past its grants', async () => {
  const { blobs, queues, launcher } = awsHost();
  await expect(blobs.get('sources', 'key')).rejects.toThrow('ASSAY_BUCKET_SOURCES is not set');
  await expect(queues.send('checks', { jid: 'j1' })).rejects.toThrow('ASSAY_QUEUE_CHECKS is not set');
  await expect(launcher.isAlive('task')).rejects.toThrow('ASSAY_RUNNER_CLUSTER');
});

it('has services that can be awaited without being called', async () => {
  const { blobs } = awsHost();
  expect((await Promise.resolve(blobs)) === blobs).toBe(true);
});
