import { describe, expect, it } from 'vitest';
import { outlineOf } from '#web/ui/code/outline.ts';

describe('the outline from patterns', () => {
  it.each([
    ['a.vy', 'event Paid:\r\n  to: address\r\n@external\r\ndef pay():\r\n  event = 1', '1 Paid, 4 pay'],
    ['a.py', 'class Pool(Base):\n  async def swap(self):\n    # def gone():', '1 Pool, 2 swap'],
    ['a.rs', 'pub struct P;\nimpl<T> Swap for P {\n  pub(crate) async fn go() {}', '1 P, 2 Swap for P, 3 go'],
    ['a.go', 'type Pool struct {}\nfunc (p *Pool) Swap() {\n  go func() {}()', '1 Pool, 2 Swap'],
    ['a.cpp', 'class P {\n};\nstatic int P::go(int a) {\n  else if (a) {\n  return f(a,', '1 P, 3 P::go'],
    ['a.ts', 'export class P {\n  async go(a) {\n    if (a) {\nconst f = (a) => a;', '1 P, 2 go, 4 f'],
  ])('finds the declarations of %s, and no statements', (path, code, expected) => {
    const found = outlineOf(path, code).map(({ line, name }) => `${line} ${name}`);
    expect(found.join(', ')).toBe(expected);
  });
});
