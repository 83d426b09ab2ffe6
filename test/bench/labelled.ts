// Usage: npm run bench labelled FOLDER [--misses], where FOLDER holds the checkouts under their repositories' names.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { solidityRs } from '#functions/checks/solidity-rs/index.ts';
import { compilationOf } from '#functions/engines/solidity/compile/compilation.ts';
import { readSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';

const [folder = '.', flag] = process.argv.slice(2);
const log = () => {};

/** The findings of minor severity or above in each file. */
async function findingsIn(root: string, files: string[]) {
  const reading = await readSolidity({ root, files, alsoAnalyse: files, env: {}, log });
  const { findings } = await solidityRs({
    compilation: async (partial) => compilationOf(reading, partial),
    log,
  });
  const reported = findings.filter(({ severity }) => priorityOf(severity) <= priorityOf('minor'));
  return (file: string) => reported.filter(({ locations }) => locations[0].file === file);
}

function report(title: string, cases: { name: string; isHit: boolean }[]) {
  const misses = cases.filter(({ isHit }) => !isHit).map(({ name }) => name);
  console.log(`${title}: ${cases.length - misses.length} of ${cases.length}`);
  if (flag === '--misses' && misses.length > 0) console.log(`  but not ${misses.join(', ')}`);
}

/** The entries of the classes that solidity-rs is meant to cover. */
const SWC_IDS = [
  101, 104, 105, 106, 107, 109, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 124, 128, 132, 133,
];

/** The registry's samples are labelled as whole files, and a safe one says so in its name. */
async function measureRegistry() {
  const root = mkdtempSync(join(tmpdir(), 'assay-swc-'));
  const samples = SWC_IDS.flatMap((id) => {
    const page = readFileSync(resolve(folder, `SWC-registry/entries/docs/SWC-${id}.md`), 'utf8');
    return [...page.matchAll(/^### (\S+\.sol)\s+```solidity\n(.*?)```/gms)].map(([, file, code]) => {
      const name = `${id}-${file}`;
      writeFileSync(join(root, name), code);
      return {
        name,
        id: `SWC-${id}`,
        isSafe: /fixed|infeasible|benign|not_vulnerable|_ok|false_positive/i.test(file),
      };
    });
  });
  const of = await findingsIn(root, readdirSync(root)).finally(() => rmSync(root, { recursive: true }));
  const judged = samples.map((each) => ({
    ...each,
    isHit: of(each.name).some(({ swc }) => swc.includes(each.id)) !== each.isSafe,
  }));
  report(
    'SWC registry, vulnerable samples flagged',
    judged.filter(({ isSafe }) => !isSafe),
  );
  report(
    'SWC registry, safe samples passed',
    judged.filter(({ isSafe }) => isSafe),
  );
}

const INJECTED = {
  'Overflow-Underflow': 101,
  'Re-entrancy': 107,
  TOD: 114,
  'Timestamp-Dependency': 116,
  'Unchecked-Send': 105,
  'Unhandled-Exceptions': 104,
  'tx.origin': 115,
};
/** The same few dozen snippets are injected into all fifty contracts. */
const CONTRACTS = 8;

async function measureInjected() {
  for (const [kind, id] of Object.entries(INJECTED)) {
    const root = resolve(folder, 'SolidiFI-benchmark/buggy_contracts', kind);
    const numbers = Array.from({ length: CONTRACTS }, (_, index) => index + 1);
    const of = await findingsIn(
      root,
      numbers.map((number) => `buggy_${number}.sol`),
    );
    const bugs = numbers.flatMap((number) => {
      const lines = of(`buggy_${number}.sol`)
        .filter(({ swc }) => swc[0] === `SWC-${id}`)
        .flatMap(({ locations }) => locations.map(({ start }) => start.line));
      return [...readFileSync(join(root, `BugLog_${number}.csv`), 'utf8').matchAll(/^(\d+),(\d+)/gm)].map(
        ([, at, length]) => ({
          name: `${number}:${at}`,
          isHit: lines.some((line) => line >= Number(at) && line < Number(at) + Number(length)),
        }),
      );
    });
    report(`SolidiFI, ${kind}`, bugs);
  }
}

/** Model-labelled, from each lesson's title, before the analyzer was run on it. Lessons of other classes are left out. */
const LESSONS = {
  DOS: 'blocking-payment',
  Delegatecall: 'unsafe-delegatecall',
  Divmultiply: 'divide-before-multiply',
  'ERC777-reentrancy': 'reentrancy',
  'Hash-collisions': 'packed-hash-collision',
  'Oracle-stale': 'stale-oracle-price',
  Overflow: 'integer-overflow',
  Overflow2: 'integer-overflow',
  Price_manipulation: 'spot-price',
  Randomness: 'weak-randomness',
  ReadOnlyReentrancy: 'reentrancy',
  Reentrancy: 'reentrancy',
  Returnfalse: 'unchecked-token-transfer',
  Returnvalue: 'unchecked-token-transfer',
  Selfdestruct: 'strict-balance-equality',
  SignatureReplay: 'signature-replay',
  'Slippage-deadline': 'missing-slippage-limit',
  'Storage-collision': 'unsafe-delegatecall',
  Uninitialized_variables: 'unprotected-initializer',
  'Unprotected-callback': 'reentrancy',
  UnsafeCall: 'arbitrary-call',
  Visibility: 'unprotected-role',
  ecrecover: 'unchecked-signer',
  'first-deposit': 'vault-inflation',
  txorigin: 'tx-origin',
  'unsafe-downcast': 'narrowing-cast',
};

/** Every lesson imports forge-std, which the checkout lacks, so this also measures partial analysis. */
async function measureLessons() {
  const pathOf = (name: string) => `src/test/${name}.sol`;
  const of = await findingsIn(resolve(folder, 'DeFiVulnLabs'), Object.keys(LESSONS).map(pathOf));
  const lessons = Object.entries(LESSONS).map(([name, id]) => ({
    name,
    isHit: of(pathOf(name)).some(({ rule }) => rule === id),
  }));
  report('DeFiVulnLabs', lessons);
}

await measureRegistry();
await measureInjected();
await measureLessons();
