/** An exposure search over 100 and over 1,000 indexed projects, and what indexing a large source costs: `npm run bench exposure`. */
import './support/quiet.ts';
import { randomUUID } from 'node:crypto';
import { codePostings, indexedFile } from '#functions/services/similarity/index-code.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { MAX_WRITES, write } from '#functions/store/commit.ts';
import { post } from '#functions/store/postings.ts';
import { projects } from '#functions/store/projects.ts';
import { codeEntries } from '#functions/store/similarity.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { startAssay } from '#test/support/assay.ts';
import { forkOf } from '#test/support/forks.ts';
import { FLAW, staking } from '#test/support/similar-code.ts';

const FUNCTIONS = 40;
const EXPOSED = 5;
const ROUNDS = 31;
const TARGET = 2;

let seed = 1;
function random(below: number) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
}
const pick = (options: string[]) => options[random(options.length)];
const name = () => pick(['amount', 'total', 'owed', 'fee', 'price', 'shares']);
const term = () =>
  pick([name(), name(), String(random(1000)), 'stakes[msg.sender]', 'block.timestamp', 'msg.value']);
const sum = () => `${term()} ${pick(['+', '-', '*', '/'])} ${term()}`;
const statement = () =>
  pick([
    `${name()} = ${sum()};`,
    `stakes[msg.sender] += ${sum()};`,
    `require(${sum()} > ${term()}, "refused");`,
    `if (${term()} < ${term()}) ${name()} -= ${sum()};`,
    `token.transfer(msg.sender, ${sum()});`,
    `(bool sent, ) = msg.sender.call{value: ${name()}}("");`,
  ]);

/** Made of the same kinds of statement as the flawed function, so that near misses are as likely as in real code. */
const contractOf = (functions: number) =>
  `contract C {\n${Array.from({ length: functions }, (_, at) => `function f${at}() external {\n${Array.from({ length: 4 + random(5) }, statement).join('\n')}\n}`).join('\n')}\n}`;

let rowsWritten = 0;
const assay = await startAssay();
assay.host.db.middlewareStack.add(
  (next) => (args) => {
    rowsWritten += args.input.TransactItems?.length ?? 0;
    return next(args);
  },
  { step: 'initialize' },
);

const model = await projects.get(assay.host, await assay.createProject());

/** The worker's fingerprints and rows, without a thousand uploads. */
async function addProjects(count: number, textOf: () => string) {
  const entries = Array.from({ length: count }, () => {
    const files = [indexedFile('C.sol', 'Solidity', textOf())];
    return { pid: randomUUID(), sid: 'bench', root: 'bench', files, created: Date.now() };
  });
  await post(
    assay.host,
    entries.flatMap(({ pid, files }) => [...codePostings(pid, files)]),
  );
  const rows = entries.flatMap((entry) => [
    codeEntries.put(entry),
    projects.put({ ...model, pid: entry.pid }),
  ]);
  for (const chunk of chunksOf(rows, MAX_WRITES)) await write(assay.host, chunk);
}

const { pid } = await assay.createProject({ type: 'incident' });
const { sid } = await assay.upload(pid, tarGzOf({ 'Staking.sol': staking }));
const locations = [{ file: `${sid}/Staking.sol`, ...FLAW }];
const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, { title: 'Reentrancy', locations });

async function medianSearch() {
  const times = [];
  for (let round = -10; round < ROUNDS; round++) {
    const start = performance.now();
    const found = await assay.auditor.post(`/api/project/${pid}/exposure`, { fid });
    if (found.length !== EXPOSED) throw new Error(`It found ${found.length} of ${EXPOSED} exposed projects`);
    if (round >= 0) times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

await addProjects(EXPOSED, () => contractOf(FUNCTIONS) + forkOf(staking));
await addProjects(100 - EXPOSED, () => contractOf(FUNCTIONS));
await medianSearch();
const few = await medianSearch();
await addProjects(900, () => contractOf(FUNCTIONS));
const many = await medianSearch();
console.log(
  `An exposure search takes ${few.toFixed(1)} ms over 100 projects and ${many.toFixed(1)} ms over 1,000`,
);
console.log(`That is ${(many / few).toFixed(2)} times as long. The target is at most ${TARGET}`);
if (many > TARGET * few) process.exitCode = 1;

const large = tarGzOf(Array.from({ length: 5000 }, (_, at) => [`src/C${at}.sol`, contractOf(6)]));
const { pid: largePid } = await assay.createProject();
const [before, cpu] = [rowsWritten, process.cpuUsage()];
await assay.upload(largePid, large);
const { user, system } = process.cpuUsage(cpu);
console.log(
  `Uploading and indexing 5,000 files with 30,000 functions writes ${(rowsWritten - before).toLocaleString('en-US')} rows, in ${((user + system) / 1e6).toFixed(0)} s of CPU`,
);
await assay.close();
