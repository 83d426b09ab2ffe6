import { expect, it } from 'vitest';
import { entriesOf } from '#web/features/findings/shorthand-entries.ts';

it('says of each typed finding what the server would refuse, and keeps the others', () => {
  expect(entriesOf('[{"title": "Fine", "origin": {"type": "tool"}}, {"severity": "minor"}]', '')).toEqual([
    { line: 1, draft: { title: 'Fine', origin: { type: 'paste' } } },
    { line: 2, error: 'title: Required' },
  ]);
});
