/** Importing 700 findings, against the bare transactional writes of the same records: `npm run bench import`. */
import './support/quiet.ts';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { findings, findingsOf } from '#functions/store/findings.ts';
import { importApi } from '#shared/contracts/import.ts';
import { isUnderway } from '#shared/domain/imports/import.ts';
import { startAssay } from '#test/support/assay.ts';
import { manyRows } from '#test/support/findings-files.ts';

const COUNT = 700;
const ROUNDS = 7;
const TARGET = 3;

const assay = await startAssay();
const { call } = assay.client('auditor');
const body = manyRows(COUNT);

async function timed(work) {
  await assay.idle();
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function step(contract, params) {
  let record = await call(contract, { params, body: contract.body && {} });
  while (isUnderway(record)) record = await sleep(20).then(() => call(importApi.get, { params }));
}

async function round(number) {
  const { pid } = await assay.createProject({ name: `Bench ${number}` });
  const params = { pid, id: '' };
  const reading = await timed(async () => {
    const { id, url } = await call(importApi.create, {
      params,
      body: { name: 'findings.csv', size: body.length },
    });
    params.id = id;
    await fetch(url, { method: 'PUT', body });
    await step(importApi.read, params);
  });
  const storing = await timed(() => step(importApi.confirm, params));

  const stored = await allOf(findingsOf(assay.host, pid));
  if (stored.length !== COUNT) throw new Error(`${stored.length} of ${COUNT} findings were stored`);
  const elsewhere = randomUUID();
  const writes = stored.map((finding) => findings.save({ ...finding, pid: elsewhere }));
  const bare = await timed(async () => {
    for (const chunk of chunksOf(writes, MAX_WRITES)) await commit(assay.host, chunk);
  });
  return { reading, storing, bare };
}

try {
  // The first round loads the handlers.
  await round(0);
  const rounds = [];
  for (let number = 1; number <= ROUNDS; number++) rounds.push(await round(number));
  const median = (part) => rounds.map((times) => times[part]).sort((a, b) => a - b)[ROUNDS >> 1];
  const [reading, storing, bare] = ['reading', 'storing', 'bare'].map(median);
  const line = (what, ms) =>
    console.log(`${what.padEnd(28)}${ms.toFixed(0).padStart(6)} ms${(ms / bare).toFixed(2).padStart(7)}×`);
  console.log(
    `${COUNT} findings, median of ${ROUNDS} rounds. Target: stored within ${TARGET}× the bare writes`,
  );
  line('Bare transactional writes', bare);
  line('From confirmation to stored', storing);
  line('With upload and preview', reading + storing);
} finally {
  await assay.close();
}
