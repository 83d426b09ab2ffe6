import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { checkIds, isCheckId } from '#shared/catalogue/checks.ts';
import type { CheckResult } from './check-result.ts';

const FORMATS = ['text', 'json', 'sarif'] as const;

interface Options {
  env?: Record<string, string>;
  diagrams?: string;
  format: (typeof FORMATS)[number];
}

function withParameter(pair: string, env: Options['env']): Options['env'] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!name || value === undefined) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...env, [name]: value };
}

/** Waits until all of it is written, as a pipe takes only so much at once. A reader may leave early, as `head` does. */
const print = (text: string) =>
  new Promise<void>((resolve, reject) => {
    const done = (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve();
    process.stdout.once('error', done).write(`${text}\n`, done);
  });

/** Titles hold clients' names, so only their letters and digits go into a file's name. */
async function saveDiagrams(results: CheckResult[], folder: string): Promise<void> {
  const drawn = results.flatMap(({ diagrams = [], findings }) => [
    ...diagrams,
    ...findings.flatMap(({ title, diagram }) => (diagram ? { title, svg: diagram } : [])),
  ]);
  await mkdir(folder, { recursive: true });
  for (const [index, { title, svg }] of drawn.entries())
    await writeFile(join(folder, `${index + 1}-${title.replace(/\W+/g, '-').slice(0, 80)}.svg`), svg);
}

async function check(list: string, path: string, { env = {}, diagrams, format }: Options): Promise<void> {
  const ids = [...new Set(list.split(',').map((id) => id.trim()))];
  const unknown = ids.find((id) => !isCheckId(id));
  if (unknown !== undefined)
    throw new Error(`There is no check named "${unknown}". Choose from ${checkIds.join(', ')}`);

  const [{ checkPath }, { asText }, { asSarif }] = await Promise.all([
    import('./check-run.ts'),
    import('./check-text.ts'),
    import('./check-sarif.ts'),
  ]);
  const results = await checkPath(ids.filter(isCheckId), path, env);
  if (diagrams) await saveDiagrams(results, diagrams);
  await print(
    format === 'text'
      ? asText(results)
      : JSON.stringify(format === 'json' ? { results } : asSarif(results), null, 2),
  );
  if (results.some(({ status }) => status === 'FAILED')) process.exitCode = 1;
}

/** `assay check`. Progress goes to standard error, and the results to standard output. */
export const checkCommand: Command = new Command('check')
  .description('Run checks on code, without a server. Exits with 0 when every check ran, whatever it found')
  .argument('<ids>', `the checks, with commas between: ${checkIds.join(', ')}`)
  .argument('<path>', 'a folder, a zip, a tar.gz or a single file')
  .option(
    '--env <name=value>',
    'a parameter for the checks, such as SOLC_VERSION=0.8.17; may be repeated',
    withParameter,
  )
  .option('--diagrams <folder>', 'save the diagrams there, as SVG files')
  .addOption(new Option('--format <format>', 'how to print the results').choices(FORMATS).default('text'))
  .action(check);
