import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readDeployment } from '#lib/stacks/deployment.ts';

const folder = mkdtempSync(join(tmpdir(), 'assay-deployment-'));
afterAll(() => rmSync(folder, { recursive: true }));

const { prod } = JSON.parse(readFileSync('deployment.example.json', 'utf8'));

function read(text, stage = 'prod') {
  writeFileSync(join(folder, 'deployment.json'), text);
  return readDeployment(join(folder, 'deployment.json'), stage);
}

test('reads a stage, also from a file with a byte order mark', () => {
  expect(read(`\uFEFF${JSON.stringify({ prod })}`)).toEqual({ ...prod, stage: 'prod' });
});

test.each([
  [{ account: 222 }, 'in quotes'],
  [{ account: '333333333333' }, "the stage's own account"],
  [{ alarmsTo: undefined }, /Required\s+→ at alarmsTo/],
  [
    {
      signIn: {
        provider: 'oidc',
        clientId: 'a',
        issuer: 'https://id.example.com/.well-known/openid-configuration',
      },
    },
    'without /.well-known',
  ],
  [{ firstAdmin: 'Ada' }, 'firstAdmin'],
  [{ mailFrm: 'a@example.com' }, 'mailFrm'],
  [{ signIn: { provider: 'oidc', clientId: 'a', issuer: 'http://id.example.com' } }, 'signIn.issuer'],
  [{ domain: { ...prod.domain, certificateArn: 'arn:aws:acm:eu-west-1:1:certificate/1' } }, 'us-east-1'],
])('names the fault in %o', (change, cause) => {
  expect(() => read(JSON.stringify({ prod: { ...prod, ...change } }))).toThrow(cause);
});

test('says what is wrong with the stage or the file', () => {
  expect(() => read(JSON.stringify({ prod }), 'test')).toThrow('no stage "test". It has: prod');
  expect(() => read('{}', 'My Stage')).toThrow('"My Stage" can\'t be the stage');
  expect(() => read('{}', 'aws-prod')).toThrow('Cognito refuses');
  expect(() => read('{')).toThrow('is not a JSON object');
  expect(() => readDeployment(join(folder, 'none.json'), 'prod')).toThrow('deployment.example.json');
});
