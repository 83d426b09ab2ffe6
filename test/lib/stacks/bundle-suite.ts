import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { readAssembly } from './assembly.ts';

const MB = 1024 * 1024;

const sizeOf = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);

/** The code that loads before the handler runs. */
function coldCode(folder) {
  const code = new Map([['index.mjs', '']]);
  for (const file of code.keys()) {
    code.set(file, readFileSync(join(folder, file), 'utf8'));
    for (const [, next] of code.get(file).matchAll(/(?:from|import)"\.\/([\w.-]+\.mjs)"/g)) {
      if (!code.has(next)) code.set(next, '');
    }
  }
  return [...code.values()].join('');
}

export function bundleSuite(assembly) {
  const { functions, codeOf, images } = readAssembly(assembly);
  const isRenderer = ({ Description }) => Description === 'events/render-report';
  const renderer = functions().find(isRenderer);

  describe('bundles', () => {
    it('all load outside the checkout, and export their handler', async () => {
      const folders = functions()
        .filter((lambda) => !isRenderer(lambda))
        .map(codeOf);
      const script = `for (const folder of process.argv.slice(1)) console.log(typeof (await import(folder + '/index.mjs')).handler)`;
      const { stdout } = await promisify(execFile)(
        process.execPath,
        ['--input-type=module', '--eval', script, ...folders],
        {
          cwd: assembly.directory,
          env: {},
        },
      );
      expect(stdout).toBe('function\n'.repeat(folders.length));
    });

    it('load no AWS client but DynamoDB at a cold start', () => {
      for (const lambda of functions()) {
        const clients = new Set(coldCode(codeOf(lambda)).match(/"(DynamoDB|S3|SQS|ECS)Client"/g));
        expect([...clients], lambda.Description).toEqual(['"DynamoDBClient"']);
      }
    });

    it("stay small, and the renderer within Lambda's 250 MB", () => {
      for (const lambda of functions()) {
        expect(sizeOf(codeOf(lambda)), lambda.Description).toBeLessThan(
          isRenderer(lambda) ? 250 * MB : 6 * MB,
        );
      }
    });

    it("give the renderer the binary for its function's architecture", () => {
      expect(renderer.Architectures).toEqual(['x86_64']);
      expect(readdirSync(join(codeOf(renderer), 'node_modules/@myriaddreamin'))).toContain(
        'typst-ts-node-compiler-linux-x64-gnu',
      );
      expect(readdirSync(join(codeOf(renderer), 'node_modules/@img'))).toContain('sharp-linux-x64');
    });

    it("give the runner's image its Dockerfile, programs and Z3, and nothing else", () => {
      expect(images).toMatchObject([{ platform: 'linux/amd64' }]);
      expect(readdirSync(images[0].directory).sort().join(' ')).toBe(
        'Dockerfile check.js node_modules package.json runner.js solc.js tools.js',
      );
    });
  });
}
