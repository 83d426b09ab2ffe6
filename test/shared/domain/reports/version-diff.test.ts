import { expect, test } from 'vitest';
import { diffVersions } from '#shared/domain/reports/version-diff.ts';
import { versionOf } from '#test/functions/engines/reports/versions.ts';

const diff = (from, to) => diffVersions(versionOf(from), versionOf(to));
const finding = (fid, fields) => ({ fid, id: `VAU-0${fid}`, ...fields });
const NOTHING = { added: [], removed: [], changed: [] };

test('finds what was added, removed and changed by field, whatever the order', () => {
  const { findings } = diff(
    { findings: [finding('1'), finding('2'), finding('3')] },
    {
      findings: [finding('4'), finding('3'), finding('1', { status: 'resolved' })],
      evidence: [{ id: 'a', fid: '1', name: 'shot.png' }],
    },
  );
  expect(findings).toMatchObject({
    added: [{ fid: '4' }],
    removed: [{ fid: '2' }],
    changed: [{ finding: { fid: '1' } }],
  });
  expect(findings.changed[0].fields).toMatchObject([
    { field: 'status', label: 'Status', before: 'pending', after: 'resolved' },
    { label: 'Evidence', before: [], after: [{ name: 'shot.png' }] },
  ]);
});

test('tells the parts of a split finding apart', () => {
  const parts = [finding('1'), finding('1', { id: 'PAI-01' })];
  expect(diff({ findings: parts }, { findings: parts.slice(1) }).findings).toMatchObject({
    ...NOTHING,
    removed: [{ id: 'VAU-01' }],
  });
});

test('ignores what no reader sees', () => {
  const internal = { notes: 'Ask Ada', review: { 'ada@example.com': 'approved' }, rev: 9 };
  expect(diff({ findings: [{}] }, { findings: [internal], report: { rev: 4 }, project: { rev: 7 } })).toEqual(
    { findings: NOTHING, report: [], project: [], scope: NOTHING },
  );
});

test("compares the report's texts and the project's details", () => {
  expect(
    diff({ report: { summary: 'Old' } }, { report: { summary: 'New' }, project: { scope: 'All' } }),
  ).toMatchObject({
    report: [{ label: 'Summary', before: 'Old', after: 'New' }],
    project: [{ field: 'scope', after: 'All' }],
  });
});

test('follows files in scope from one commit to the next', () => {
  const at = (commit, files) => ({
    checksums: Object.entries(files).map(([path, checksum]) => ({
      id: `${commit}/${path}`,
      path,
      checksum,
      loc: 1,
    })),
  });
  expect(
    diff(at('c1', { same: 'a', fixed: 'b', gone: 'c' }), at('c2', { same: 'a', fixed: 'x', new: 'd' })).scope,
  ).toMatchObject({
    added: [{ path: 'new' }],
    removed: [{ path: 'gone' }],
    changed: [{ before: { checksum: 'b' }, after: { checksum: 'x' } }],
  });
});
