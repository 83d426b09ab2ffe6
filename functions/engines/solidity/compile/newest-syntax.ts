import { blank, withoutComments } from '#functions/engines/solidity/syntax/directives.ts';
import { withoutVersionPragmas } from './prepare.ts';

const STRING = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/g;

/** What has left the grammar since 0.4, and something of the same length that means much the same. */
const respellings: [RegExp, string][] = [
  [/\bfunction(?=\s*\(\s*\)[^;{}=,)]*\{)/g, 'fallback'],
  [/\bconstant\b(?<=\bfunction\b[^;{}]{1,1000})/g, 'view    '],
  [/\bvar(?=\s*\()/g, '   '],
  [/\bvar(?=\s+[\w$])/g, 'Var'],
  [/(?<=\d\s{1,9})years\b/g, 'weeks'],
  [/(?<=\d\s{1,9})szabo\b/g, 'gwei '],
  [/(?<=\d\s{1,9})finney\b/g, 'gwei  '],
];

/** Assembly has changed the most, and the analyzer reads it from the original text. */
function withEmptyAssembly(code: string): string {
  const braces = code.replace(STRING, blank);
  let [result, done] = ['', 0];
  for (const { 0: head, index } of braces.matchAll(/\bassembly\s*(\(\s*\)\s*)?\{/g)) {
    if (index < done) continue;
    const start = index + head.length;
    let end = start;
    for (let depth = 1; end < code.length; end++) {
      depth += Number(braces[end] === '{') - Number(braces[end] === '}');
      if (depth === 0) break;
    }
    result += code.slice(done, start) + blank(code.slice(start, end));
    done = end;
  }
  return result + code.slice(done);
}

/** Code of any version as the newest parser accepts it, with every byte where it was. */
export function inNewestSyntax(content: string): string {
  const ascii = content.replace(/[^\0-\x7f]/gu, (character) => '?'.repeat(Buffer.byteLength(character)));
  const code = withEmptyAssembly(withoutComments(withoutVersionPragmas(ascii)));
  return respellings.reduce((text, [old, spelling]) => text.replace(old, spelling), code);
}
