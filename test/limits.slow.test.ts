// The limits that take real bulk to reach. The quick ones are in limits.test.ts.
import { expect } from 'vitest';
import { chunksOf } from '#functions/store/chunks.ts';
import { tarGzOf, tarOf, zerosGz } from './support/archives.ts';
import { useAssay } from './support/assay.ts';
import { MB, refusalIn, tryLimits } from './support/limits.ts';
import { everyPage } from './support/samples.ts';

const assay = useAssay();

/** Sends a file by way of a signed URL, and takes its `step`. `read` gets the file's path in the API. */
async function transfer(path, bytes, step, read) {
  const base = path((await assay.createProject()).pid);
  const created = await assay.auditor.send('POST', `${base}/create`, { name: 'file', size: bytes.length });
  if (created.status >= 400) return refusalIn(created);
  expect((await fetch(created.body.url, { method: 'PUT', body: bytes })).ok).toBe(true);
  await assay.auditor.post(`${base}/${created.body.id}/${step}`);
  await assay.idle();
  return read(await assay.auditor.get(`${base}/${created.body.id}`));
}

const source = (archive, files) =>
  transfer(
    (pid) => `/api/project/${pid}/upload`,
    archive,
    'complete',
    async ({ error, sid }) => {
      if (error) return error;
      expect(await everyPage(assay.auditor, `/api/source/${sid}?request=list`)).toHaveLength(files);
    },
  );

/** A tar of one file, and zeros after it. */
const packed = (bytes) => source(Buffer.concat([tarOf({ 'A.sol': 'contract A {}' })], bytes), 1);

const unpacked = (bytes) => {
  const rest = bytes - 2047 * MB;
  return source(Buffer.concat([...zerosGz('data.bin', 2047), tarGzOf({ rest: Buffer.alloc(rest) })]), 2);
};

const files = (count) => source(tarGzOf(Array.from({ length: count }, (_, at) => [`${at}.txt`, 'x'])), count);

const attachment = (bytes) =>
  transfer(
    (pid) => `/api/report/${pid}/attachments`,
    Buffer.alloc(bytes),
    'complete',
    (stored) => void expect(stored.length).toBe(bytes),
  );

const importFile = (bytes) =>
  transfer(
    (pid) => `/api/finding/${pid}/import`,
    Buffer.from(JSON.stringify([{ title: 'Padded' }]).padEnd(bytes)),
    'read',
    (record) => void expect(record).toMatchObject({ preview: { added: { count: 1 } } }),
  );

const drafts = (count) => Array.from({ length: count }, (_, at) => ({ title: `Finding ${at}` }));

async function findings(pid, count) {
  const reply = await assay.auditor.send('POST', `/api/finding/${pid}/create`, drafts(count));
  return refusalIn(reply, (added) => expect(added).toHaveLength(count));
}

const inOneCall = async (count) => findings((await assay.createProject()).pid, count);

/** Both attempts add to one project that is nearly full, since filling it is the slow part. */
let nearlyFull;
async function inOneProject(count) {
  nearlyFull ??= await assay.createProject().then(async ({ pid }) => {
    for (const { length } of chunksOf(drafts(49_999), 5000))
      expect(await findings(pid, length)).toBeUndefined();
    return pid;
  });
  const refusal = await findings(nearlyFull, count - 49_999);
  await assay.idle();
  if (refusal) return refusal;
  expect(
    await everyPage(assay.auditor, `/api/finding/${nearlyFull}/list?limit=10000&fields=fid`),
  ).toHaveLength(count);
}

tryLimits([
  ['bytes of a packed source', 500 * MB, 'limit of 500 MB', packed],
  ['bytes of an unpacked source', 2048 * MB, 'limit of 2 GB', unpacked],
  ['files of a source', 100_000, 'limit of 100,000 files', files],
  ['bytes of an import', 100 * MB, 'limit of 100 MB', importFile],
  ['bytes of an attachment', 50 * MB, 'limit of 50 MB', attachment],
  ['findings in a call', 5000, 'limit of 5000 findings', inOneCall],
  ['findings in a project', 50_000, 'at most 50,000 findings', inOneProject],
]);
