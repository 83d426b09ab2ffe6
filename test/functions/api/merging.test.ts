import { expect, test } from 'vitest';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();
const assignees = ['auditor@example.com', 'auditor2@example.com'];

test('edits to different lines and items merge, and a clash says what the rest merged to', async () => {
  const { pid } = await assay.createProject({ assignees });
  const { fid, rev } = await assay.auditor.post(`/api/finding/${pid}/create`, {
    title: 'Stale price',
    description: 'One.\nTwo.\nThree.',
    cwe: ['CWE-1', 'CWE-2'],
  });
  const path = `/api/finding/${pid}/${fid}/update`;
  await assay.auditor.patch(path, {
    rev,
    title: 'Theirs',
    description: 'ONE.\nTwo.\nThree.',
    cwe: ['CWE-2'],
  });

  const mine = { rev, description: 'One.\nTWO.\nThree.', cwe: ['CWE-1', 'CWE-2', 'CWE-3'] };
  const merged = { description: 'ONE.\nTWO.\nThree.', cwe: ['CWE-2', 'CWE-3'] };
  expect(await assay.auditor2.send('PATCH', path, { ...mine, title: 'Mine' })).toMatchObject({
    status: 409,
    body: { conflicts: [{ field: 'title', yours: 'Mine', theirs: 'Theirs' }], merged },
  });
  expect(await assay.auditor2.patch(path, mine)).toMatchObject({ ...merged, rev: 3 });
  expect(await assay.auditor2.patch(path, mine)).toMatchObject({ ...merged, rev: 3 });
});

test("one auditor's move in the report's order keeps another's", async () => {
  const { pid } = await assay.createProject({ assignees });
  const move = async (by, order) =>
    (await assay[by].patch(`/api/finding/${pid}/order/update`, { order: [...order], seen: [...'12345'] }))
      .order;
  expect(await move('auditor', '51234')).toEqual([...'51234']);
  expect(await move('auditor2', '13425')).toEqual([...'51342']);
});

test("assigning yourself a file keeps a colleague's assignment", async () => {
  const { pid } = await assay.createProject({ assignees });
  await assay.upload(pid, tarGzOf({ 'A.sol': 'contract A {}' }));
  const edit = (by, change) =>
    assay[by].patch(`/api/project/${pid}/scope/update`, { files: { 'A.sol': change } });
  const assigned = async () => (await assay.auditor.get(`/api/project/${pid}/scope`))[0].assignees.sort();
  await Promise.all(['auditor', 'auditor2'].map((by) => edit(by, { assign: [`${by}@example.com`] })));
  expect(await assigned()).toEqual(assignees.toSorted());
  await edit('auditor', { unassign: ['auditor@example.com'] });
  expect(await assigned()).toEqual(['auditor2@example.com']);
});
