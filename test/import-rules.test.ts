import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

const imports = [
  ['shared/domain', 'node:fs', false],
  ['shared/domain', 'react', false],
  ['shared/contracts', '#functions/store/rows.ts', false],
  ['shared/contracts', '../../functions/store/rows.ts', false],
  ['shared/contracts', '#shared/domain/common/fields.ts', true],
  ['functions/api/project', './update.ts', false],
  ['functions/events', '#functions/api/projects/update.ts', false],
  ['functions/api/project', '@aws-sdk/client-dynamodb', false],
  ['functions/api/project', '#functions/services/sources/scope.ts', true],
  ['functions/store', '@aws-sdk/client-dynamodb', true],
  ['functions/checks/cloc', '#functions/store/rows.ts', false],
  ['functions/engines/compare', '#functions/store/rows.ts', false],
  ['functions/engines/sources', '#functions/checks/check.ts', false],
  ['functions/integrations', '#functions/store/rows.ts', false],
  ['web/ui', '#web/api/client.ts', false],
  ['web/ui', '#shared/domain/findings/finding.ts', false],
  ['web/ui', '#shared/domain/common/format.ts', true],
  ['web/components', '#web/api/client.ts', true],
  ['functions/services', '#lib/local/host.ts', false],
  ['lib/stacks', '#functions/api/projects/update.ts', false],
  ['web/features/tasks', '#web/features/findings/list.tsx', false],
  ['web/pages', '#functions/store/rows.ts', false],
  ['web/pages', '#web/features/findings/list.tsx', true],
];

test('the linter holds each folder to its import rules', () => {
  const folder = mkdtempSync(join(tmpdir(), 'assay-lint-'));
  cpSync('biome.json', join(folder, 'biome.json'));
  const files = imports.map(([from, target], index) => {
    const file = `${from}/case-${index}.ts`;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `import { thing } from '${target}';\nexport const used = thing;\n`);
    return file;
  });
  const lint = [
    resolve('node_modules/@biomejs/biome/bin/biome'),
    'lint',
    '--vcs-enabled=false',
    '--reporter=github',
  ];
  const { stdout } = spawnSync(process.execPath, lint, { cwd: folder, encoding: 'utf8' });
  rmSync(folder, { recursive: true });

  const refused = stdout.split('\n').filter((line) => line.includes('noRestrictedImports'));
  expect(
    imports.map(([from, target], index) => [
      from,
      target,
      !refused.some((line) => line.includes(files[index])),
    ]),
  ).toEqual(imports);
});
