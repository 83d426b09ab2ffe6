import type { Part } from './parts.ts';

const FALLBACK = /\b(fallback\s*\([^)]*|function\s*\(\s*)\)[^;]*\{|\bdef\s+__default__/;
const CALLED_FROM_OUTSIDE = /\bfunction\s+\w+\s*\([^;{]*\b(public|external)\b/;

const codeOf = ({ text }: Part) => text.replace(/"(\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\//g, ' ');

/** The deployed contract, and all that `namesIn` leads to from it. Every part, if its name is unknown. */
function closure(parts: Part[], name: string | undefined, namesIn: (part: Part) => string): Part[] {
  const reached = new Set(parts.filter((part) => part.name === name));
  if (reached.size === 0) return parts;
  for (const part of reached) {
    const words = new Set(namesIn(part).match(/[\w$]+/g));
    for (const next of parts) if (words.has(next.name) || next.name.startsWith('using ')) reached.add(next);
  }
  return [...reached];
}

/** Whether the deployed contract's fallback may hand calls on to other code, as a proxy's does. */
export function passesCallsOn(parts: Part[], name?: string): boolean {
  const own = closure(parts, name, (part) => codeOf(part).split('{', 1).join())
    .filter(({ kind }) => kind !== 'library')
    .map(codeOf);
  const fallbacks = own.filter((code) => FALLBACK.test(code));
  return (
    fallbacks.some((code) => /\b_?delegate\s*\(|delegate_?call/i.test(code)) ||
    (fallbacks.length > 0 && own.some((code) => /delegatecall|callcode/.test(code)))
  );
}

/** The libraries that the deployed contract uses, and whose code runs at an address of their own. */
export const linkedLibraries = (parts: Part[], name?: string): string[] =>
  closure(parts, name, codeOf)
    .filter((part) => part.kind === 'library' && part.name !== name && CALLED_FROM_OUTSIDE.test(codeOf(part)))
    .map((part) => part.name);
