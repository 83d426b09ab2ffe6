import { masked } from '#functions/engines/solidity/syntax/directives.ts';
import { outlineOf } from '#functions/engines/solidity/syntax/outline.ts';
import type { Part } from './parts.ts';

/** A call to itself runs no other code, as in a multicall. */
const DELEGATES = /(?<!address\(this\)\.)\b(delegatecall|callcode)\b/;

const isVyper = ({ path }: Part) => /\.vyi?$/.test(path);

/** `start`, and whatever of `all` it names, directly or not. Names stand in for types, so this errs towards more. */
function reachedFrom<T extends { name: string }>(start: T[], all: T[], textOf: (each: T) => string): T[] {
  const reached = new Set(start);
  for (const each of reached) {
    const words = new Set(textOf(each).match(/[\w$]+/g));
    for (const next of all) if (words.has(next.name)) reached.add(next);
  }
  return [...reached];
}

/** The deployed contract, or every part if the explorer names none of them. */
function deployedAmong(parts: Part[], name?: string): Part[] {
  const named = parts.filter((part) => part.name === name);
  return named.length > 0 ? named : parts;
}

function functionsIn({ text }: Part) {
  const code = masked(text);
  return outlineOf(text)
    .filter(({ kind }) => kind === 'function' || kind === 'modifier')
    .map(({ name, start, end }) => ({ name, code: code.slice(start, end) }));
}

/** Whether the deployed contract's fallback may hand calls on to other code, as a proxy's does. */
export function passesCallsOn(parts: Part[], name?: string): boolean {
  if (parts.some(isVyper)) return parts.some(({ text }) => /__default__[\s\S]*is_delegate_call/.test(text));
  if (!parts.some(({ text }) => DELEGATES.test(text))) return false;
  const deployed = deployedAmong(parts, name);
  const bases = reachedFrom(deployed, parts, ({ text }) => masked(text).split('{', 1).join());
  const fallbacks = bases.flatMap(functionsIn).filter((each) => each.name === 'fallback');
  const callable = [...bases, ...parts.filter(({ kind }) => kind === 'library' || kind === 'function')];
  return reachedFrom(fallbacks, callable.flatMap(functionsIn), ({ code }) => code).some(({ code }) =>
    DELEGATES.test(code),
  );
}

/** The libraries that the deployed contract uses, and whose code runs at an address of their own. */
export function linkedLibraries(parts: Part[], name?: string): string[] {
  const usings = parts.filter((part) => part.name.startsWith('using '));
  const used = reachedFrom([...deployedAmong(parts, name), ...usings], parts, ({ text }) => masked(text));
  const isCalled = (library: Part, called: string) =>
    used.some(
      (part) =>
        part !== library &&
        masked(part.text)
          .match(/[\w$]+/g)
          ?.includes(called),
    );
  return used
    .filter((part) => part.kind === 'library' && part.name !== name)
    .filter((library) =>
      functionsIn(library).some(
        (each) => /^[^{;]*\b(public|external)\b/.test(each.code) && isCalled(library, each.name),
      ),
    )
    .map((library) => library.name);
}
