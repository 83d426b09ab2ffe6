import { describe, expect, it } from 'vitest';
import { buildTree, flatten, startsOpen } from '#web/components/sources/tree.ts';

const none = new Map();
const pathsOf = (nodes) => nodes.map(({ path }) => path);

describe('the file tree', () => {
  const tree = buildTree(['README.md', 'src/V10.sol', 'src/V2.sol', 'src/lib/Math.sol'], none, none);

  it('puts folders first, and numbers in their order', () => {
    expect(pathsOf(flatten(tree, () => true))).toEqual([
      'src',
      'src/lib',
      'src/lib/Math.sol',
      'src/V2.sol',
      'src/V10.sol',
      'README.md',
    ]);
  });

  it('hides all under a closed folder, open or not', () => {
    expect(pathsOf(flatten(tree, ({ path }) => path === 'src/lib'))).toEqual(['src', 'README.md']);
  });

  it('counts a finding once for a folder, in however many of its files it lies', () => {
    const [shared, own] = [{ fid: '1' }, { fid: '2' }];
    const findings = new Map(Object.entries({ 'src/A.sol': [shared, own], 'src/B.sol': [shared] }));
    const [folder] = buildTree([...findings.keys()], none, findings);
    expect([folder, ...folder.children].map((node) => node.findings.size)).toEqual([2, 2, 1]);
  });

  it('starts open along the scope, to four levels', () => {
    const scope = [
      { path: 'a/b/c/d/e/Deep.sol', selected: true },
      { path: 'test/T.sol', selected: false },
    ];
    expect([...startsOpen(scope)]).toEqual(['a', 'a/b', 'a/b/c']);
  });

  it('starts with two levels when the scope is vast', () => {
    const scope = Array.from({ length: 1000 }, (_, index) => ({
      path: `src/${index}/main.go`,
      selected: true,
    }));
    expect([...startsOpen(scope)]).toEqual(['src']);
  });
});
