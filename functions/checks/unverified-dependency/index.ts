import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Check } from '#functions/checks/check.ts';
import { locate } from '#functions/engines/solidity/model/locations.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { visitSpans } from '#functions/engines/sources/line-count.ts';
import { targetsIn } from '#functions/engines/sources/targets.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { Mention } from './mention.ts';

/** Two leading zeros are the usual way round solc's checksum test. */
const ADDRESS = /(?<![\w$])0x(?:00)?([\da-fA-F]{40})(?![\w$])/g;

/** Zero, precompiles, burn addresses, masks and the 0xEeee… that stands for ether: nobody's contract. */
const PLACEHOLDER = /^(0{32}|(.)\2{35}|dead(0{32}|(dead){8}))/i;

/** `router = IRouter(address(`, or Vyper's `ROUTER: constant(address) = `, just before the literal. */
const ASSIGNMENT = /([\w$]+)\s*(?::[\w() ]+)?=\s*(?:[\w$.]+\(\s*)*$/;

/** The addresses that one file's code names, outside its comments and strings. */
export function mentionsIn(file: string, text: string): Mention[] {
  const source = { content: text.replace(/\r\n?/g, '\n') };
  let code = '';
  visitSpans(source.content, languageOf(file), (start, end) => {
    code += source.content.slice(code.length, start) + ' '.repeat(end - start);
  });
  code += source.content.slice(code.length);
  return [...code.matchAll(ADDRESS)].flatMap(({ 0: literal, 1: digits = '', index }) => {
    if (PLACEHOLDER.test(digits)) return [];
    const src = `${Buffer.byteLength(source.content.slice(0, index))}:${literal.length}`;
    const name = ASSIGNMENT.exec(code.slice(Math.max(0, index - 200), index))?.[1];
    return { address: `0x${digits}`, name, location: locate(file, source, src) };
  });
}

/** Finds hard-coded addresses. It reads text, so code that doesn't compile is covered too. */
export const unverifiedDependency: Check = async (input) => {
  const targets = targetsIn(['Solidity', 'Vyper'], input);
  const mentions: Mention[][] = [];
  for (const file of targets)
    mentions.push(mentionsIn(file, decodeText(await readFile(join(input.root, file)))));
  const lookups = mentions.flat();
  input.log(`Found ${countOf(lookups.length, 'address literal')} in ${countOf(targets.length, 'file')}`);
  return { findings: [], lookups };
};
