// The limits that are quick to reach. The large ones are in limits.slow.test.ts.
import { expect } from 'vitest';
import { useAssay } from './support/assay.ts';
import { MB, refusalIn, tryLimits } from './support/limits.ts';
import { filtered } from './support/samples.ts';

const assay = useAssay();

async function request(bytes) {
  const body = JSON.stringify({ name: 'Padded' }).padEnd(bytes);
  const reply = await assay.auditor.send('POST', '/api/project/create', body);
  return refusalIn(reply, ({ name }) => expect(name).toBe('Padded'));
}

/** Two bytes to a letter, since the limit counts bytes. */
async function text(bytes) {
  const notes = 'é'.repeat(bytes / 2) + '.'.repeat(bytes % 2);
  const reply = await assay.auditor.send('POST', '/api/project/create', { name: 'Wordy', notes });
  return refusalIn(reply, async ({ pid }) =>
    expect((await assay.auditor.get(`/api/project/${pid}`)).notes === notes).toBe(true),
  );
}

const filtering = (conditionOf) => async (size) => {
  const { pid } = await assay.createProject();
  const filter = conditionOf(size, ['eq', 'pid', pid], ['exists', 'pid']);
  const reply = await assay.auditor.send('GET', `/api/project/list?${filtered(filter)}`);
  return refusalIn(reply, (found) => expect(found).toMatchObject([{ pid }]));
};
const deep = (depth, leaf, other) => (depth === 1 ? leaf : ['and', other, deep(depth - 1, leaf, other)]);
const wide = (nodes, leaf, other) => ['and', leaf, ...Array(nodes - 2).fill(other)];

tryLimits([
  ['bytes of a request', 5 * MB, 'limit of 5 MB', request],
  ['bytes of a text', MB, 'notes: Longer than the limit of 1 MB', text],
  ['depth of a filter', 20, 'limit of 20 levels', filtering(deep)],
  ['nodes of a filter', 200, 'limit of 200 conditions', filtering(wide)],
]);
