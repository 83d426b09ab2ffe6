import { validateHeaderValue } from 'node:http';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { contentDisposition } from '#functions/integrations/content-disposition.ts';

it.each([
  ['Audit (v1).pdf', 'filename="Audit (v1).pdf"'],
  ["l'é.pdf", `filename="l'_.pdf"; filename*=UTF-8''l%27%C3%A9.pdf`],
  ['"5%".md', `filename="_5__.md"; filename*=UTF-8''%225%25%22.md`],
  ['../a\\b\r\n\u202e.md', 'filename=".._a_b___.md"'],
  ['\ud83d', `filename="_"; filename*=UTF-8''%EF%BF%BD`],
])('offers %j for saving', (filename, parameters) => {
  expect(contentDisposition(filename)).toBe(`attachment; ${parameters}`);
});

it('makes a valid header of any text', () => {
  const isValid = fc.property(fc.string({ unit: 'binary' }), (filename) => {
    expect(() => validateHeaderValue('Content-Disposition', contentDisposition(filename))).not.toThrow();
  });
  fc.assert(isValid, { seed: 1 });
});
