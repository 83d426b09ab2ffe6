// Usage: solc SOLJSON VERSION INPUT OUTPUT. Old compilers install global error handlers, hence a process each.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import wrapper from 'solc/wrapper.js';
import { messageOf } from '#shared/domain/common/refusal.ts';

const [soljson = '', version = '', input = '', output = ''] = process.argv.slice(2);

try {
  const solc = wrapper(createRequire(import.meta.url)(soljson));
  const actual: string = solc.version();
  if (!actual.startsWith(`${version}+`)) throw new Error(`The package holds solc ${actual}`);
  writeFileSync(output, solc.compile(readFileSync(input, 'utf8')));
} catch (error) {
  console.error(messageOf(error).split('\n')[0]);
  process.exitCode = 1;
}
