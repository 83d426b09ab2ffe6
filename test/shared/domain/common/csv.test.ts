import { describe, expect, it } from 'vitest';
import { toCsv } from '#shared/domain/common/csv.ts';

const cell = (value) => toCsv([[value]]).slice(1, -2);

describe('toCsv', () => {
  it('starts with a byte order mark, and ends each row with CRLF', () => {
    expect(
      toCsv([
        ['名前', 'Days'],
        ['é', 2],
      ]),
    ).toBe('\uFEFF"名前","Days"\r\n"é",2\r\n');
  });

  it('keeps quotes, separators and line breaks inside their cell', () => {
    expect(cell('say "hi", then;\r\nleave\n')).toBe('"say ""hi"", then;\r\nleave\n"');
  });

  it.each(['=1+1', '+1', '-1', '@SUM(A1)', '\tx', '\rx', '  =1+1', '＝1+1'])(
    'keeps %j from running',
    (text) => {
      expect(cell(text)).toBe(`"'${text}"`);
    },
  );

  it.each(['a=b', 'ERC-20', 'mei@example.com', ''])('leaves %j as it is', (text) => {
    expect(cell(text)).toBe(`"${text}"`);
  });

  it('writes numbers as numbers, and nothing for no value', () => {
    expect(toCsv([[-1.5, 0, null, undefined]])).toBe('\uFEFF-1.5,0,,\r\n');
  });
});
