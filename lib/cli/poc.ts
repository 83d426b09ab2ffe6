import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import type { Client } from '#shared/contracts/client.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import type { PocResult } from '#shared/domain/pocs/poc.ts';
import { originOf, tokenOption, urlOption, waitUntil, withServer } from './remote.ts';

interface Options {
  project: string;
  finding: string;
  source?: string;
  trace?: boolean;
  url: string;
  token: string;
}

const exitCodes = { reproduced: 0, 'not-reproduced': 2, unknown: 3 };

async function findingNamed({ all }: Client, pid: string, name: string): Promise<Finding> {
  const { findingApi } = await import('#shared/contracts/finding.ts');
  const findings = await all(findingApi.list, { params: { pid } });
  const finding = findings.find(({ fid, ids = [] }) => fid === name || ids.includes(name.toUpperCase()));
  if (!finding) throw new Error(`The project has no finding ${name}`);
  return finding;
}

/** Saves the proof, runs it, and gives what it did on the one source. */
async function attachAndRun(client: Client, poc: string, options: Options) {
  const [{ findingApi }, { projectApi }, { taskApi }, pocs, { isFinished }, { Source }] = await Promise.all([
    import('#shared/contracts/finding.ts'),
    import('#shared/contracts/project.ts'),
    import('#shared/contracts/task.ts'),
    import('#shared/domain/pocs/poc.ts'),
    import('#shared/domain/tasks/task.ts'),
    import('#shared/domain/sources/source.ts'),
  ]);
  const { call } = client;
  const pid = options.project;
  const finding = await findingNamed(client, pid, options.finding);
  const { fid } = finding;
  await call(findingApi.update, { params: { pid, fid }, body: { poc } });
  console.error(`Attached to "${finding.title}"`);

  const { sources } = await call(projectApi.get, { params: { pid } });
  const source = options.source ? Source.parse(options.source) : pocs.sourceForProof(finding, sources);
  if (!source) throw new Error('The project has no source to run it on');
  const taskRequests = [{ checkId: pocs.POC_CHECK, env: { FINDINGS: fid } }];
  const [queued] = await call(taskApi.schedule, { body: { pid, sources: [source], taskRequests } });
  if (!queued) throw new Error('The server queued no run');
  const params = { tid: queued.tid };
  const get = () => call(taskApi.get, { params });
  const task = await waitUntil(await get(), get, isFinished, 'run the proof');
  if (task.status === 'FAILED') throw new Error(task.error);
  const [found] = await client.all(taskApi.result, { params, query: { type: 'pocResults' } });
  const result = pocs.PocResult.parse(found);
  return { ...result, label: pocs.pocHistory([{ sid: source.sid, outcome: result.outcome }])[0]?.label };
}

const traceText = ({ trace }: PocResult) =>
  trace.map(({ depth, text }) => '  '.repeat(depth) + text).join('\n');

async function poc(path: string, options: Options): Promise<void> {
  const [{ decodeText }, { printable }] = await Promise.all([
    import('#functions/engines/sources/text.ts'),
    import('./check-text.ts'),
  ]);
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw ['ENOENT', 'EISDIR'].includes(error.code ?? '') ? new Error(`There is no file at ${path}`) : error;
  });
  const code = decodeText(bytes);
  if (!code.trim()) throw new Error(`${path} is empty`);
  const result = await withServer(originOf(options.url), options.token, (client) =>
    attachAndRun(client, code, options),
  );
  const parts = [result.logs.join('\n'), options.trace && traceText(result), result.label, result.reason];
  console.log(printable(parts.filter(Boolean).join('\n\n')));
  process.exitCode = exitCodes[result.outcome];
}

/** `assay poc`. */
export const pocCommand: Command = new Command('poc')
  .description('Attach a Foundry test to a finding as its proof of concept, and run it on the server')
  .argument('<file>', 'a .t.sol file, whose tests pass while the flaw is there')
  .requiredOption('--project <pid>', "the project's id")
  .requiredOption('--finding <id>', "the finding's fid, or its id in the report")
  .option('--source <sid>', 'the source to run it on; by default, the one that the finding is on')
  .option('--trace', 'print the call trace too')
  .addOption(urlOption().makeOptionMandatory())
  .addOption(tokenOption().makeOptionMandatory())
  .addHelpText(
    'after',
    "\nExit status: 0 if it reproduces, 2 if it does not, 3 if Assay can't tell, 1 for an error.",
  )
  .action(poc);
