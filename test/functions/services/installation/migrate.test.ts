import { beforeEach, expect, test } from 'vitest';
import { migrate } from '#functions/services/installation/migrate.ts';
import { write } from '#functions/store/commit.ts';
import { formats } from '#functions/store/format.ts';
import { fvResults } from '#functions/store/fv-results.ts';
import { packKeys } from '#functions/store/packs.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();
beforeEach(() => write(assay.host, [formats.put({ version: 1 })]));

test('runs each step once and in order, and takes up after the one that failed', async () => {
  const ran = [];
  const step = (version) => async () => void ran.push(version);
  const failing = () => Promise.reject(new Error('Cut short'));

  await expect(migrate(assay.host, { 2: step(2), 3: failing, 4: step(4) }, 4)).rejects.toThrow('Cut short');
  for (const _ of [1, 2]) await migrate(assay.host, { 2: step(2), 3: step(3), 4: step(4) }, 4);
  expect(ran).toEqual([2, 3, 4]);
});

test.each([
  [{ version: 99 }, 'newer version of Assay (format 99'],
  [{ version: 1, restoring: true }, 'restore into this store did not finish'],
])('refuses a store marked %o', async (format, cause) => {
  await write(assay.host, [formats.put(format)]);
  await expect(migrate(assay.host)).rejects.toThrow(cause);
});

test('gives a contract that was stored as binary its language and lines', async () => {
  const { pid } = await assay.createProject();
  const code = { 'A.sol': 'contract A {}', 'B.sol': `// ${'\0'.repeat(20)}\ncontract B {}`, c: '\0\0' };
  const key = packKeys((await assay.upload(pid, tarGzOf(code))).sid).manifest;
  const read = async () => JSON.parse(Buffer.from(await assay.host.blobs.get('sources', key))).files;
  const [a, b, c] = await read();
  const hidden = { ...b, binary: true, language: undefined, lines: 0, loc: 0 };
  await assay.host.blobs.put('sources', key, JSON.stringify({ files: [a, hidden, c] }));

  await migrate(assay.host);
  expect(await read()).toEqual([a, { ...b, binary: false, language: 'Solidity', lines: 2, loc: 1 }, c]);
});

test('takes the proofs that nobody chose out of the report', async () => {
  const [left, curated] = [await assay.createProject(), await assay.createProject()];
  const results = [
    { pid: left.pid, rid: 'automatic', tid: 't' },
    { pid: left.pid, rid: 'explained', tid: 't', comment: 'By design' },
    { pid: left.pid, rid: 'entered', author: 'auditor@example.com' },
    { pid: curated.pid, rid: 'kept', tid: 't' },
    { pid: curated.pid, rid: 'unticked', tid: 't' },
  ].map((result) => ({ visible: true, comment: '', rev: 1, ...result }));
  await write(assay.host, results.map(fvResults.put));
  const body = { rids: ['unticked'], visible: false };
  await assay.auditor.patch(`/api/fv-result/${curated.pid}/visibility`, body);

  await migrate(assay.host);
  const shown = (await fvResults.getMany(assay.host, results)).filter(({ visible }) => visible);
  expect(shown.map(({ rid }) => rid).sort()).toEqual(['entered', 'explained', 'kept']);
});
