/** What one change of severity writes, in a project with ten times the findings of another: `npm run bench save-bytes`. */
import './support/quiet.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import { startAssay } from '#test/support/assay.ts';
import { held } from './support/figures.ts';

const SIZES = [300, 3000];
const SAVES = 20;
const MOST = 1.5;

let bytes = 0;
/** Counts each row once more for each index that has a copy of it. */
const rowBytes = ({ Put }) =>
  Put ? JSON.stringify(Put.Item).length * (1 + !!Put.Item.gsi1pk + !!Put.Item.gsi2pk) : 0;
const assay = await startAssay({
  intercept: (host) => ({
    ...host,
    db: {
      send(command) {
        for (const item of command.input.TransactItems ?? []) bytes += rowBytes(item);
        return host.db.send(command);
      },
    },
    blobs: {
      ...host.blobs,
      put(bucket, key, data) {
        bytes += Buffer.byteLength(data);
        return host.blobs.put(bucket, key, data);
      },
    },
  }),
});

async function perSave(size) {
  const { pid } = await assay.createProject();
  const created = [];
  // In small lots with pauses, so that their fids lie apart as those of typed findings do.
  while (created.length < size) {
    const drafts = Array.from({ length: 10 }, (_, n) => ({
      title: `Shares in claim${created.length + n} are burned after the payment`,
      severity: 'minor',
      description: 'The pool pays before it lowers the balance. '.repeat(10),
    }));
    created.push(...(await assay.auditor.post(`/api/finding/${pid}/create`, drafts)));
    await sleep(100);
  }
  await assay.idle();
  bytes = 0;
  for (let save = 0; save < SAVES; save++) {
    const { fid } = created[Math.floor((save * size) / SAVES)];
    await assay.auditor.patch(`/api/finding/${pid}/${fid}/update`, { severity: 'major' });
    await assay.idle();
  }
  console.log(
    `${size} findings: ${(bytes / SAVES / 1024).toFixed(1)} KB a save, with all that follows from it`,
  );
  return bytes / SAVES;
}

try {
  const [small, large] = [await perSave(SIZES[0]), await perSave(SIZES[1])];
  console.log(`Ratio: ${held(large / small, MOST)} (at most ${MOST})`);
} finally {
  await assay.close();
}
