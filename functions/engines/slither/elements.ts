import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { codeAt, locate } from '#functions/engines/solidity/model/locations.ts';
import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import type { Element } from './results.ts';

/** An element, found in the compiled code. */
export interface Place {
  element: Element;
  code: string;
  location: Location;
}

const parentOf = (element: Element) => element.type_specific_fields?.parent ?? undefined;

export const isStatement = (element: Element) => element.type === 'node';

/** Slither gathers the initial values of state variables in functions of its own making. */
const isInvented = ({ type, name }: Element) => type === 'function' && name.startsWith('slitherConstructor');

/** A function, a contract or a compound statement stands at its header, not over its whole body. */
function headerOf({ type }: Element, whole: string): string {
  const code = withoutComments(whole);
  const isCompound = /^(try|if|for|while)\b/.test(code);
  const body =
    type === 'function' || type === 'contract'
      ? code.indexOf('{')
      : isCompound
        ? code.search(/(?<=\))\s*\{/)
        : -1;
  return (body > 0 ? whole.slice(0, body) : whole).trimEnd();
}

/** In Vyper, a header ends with a colon. A contract is a whole file, and stands at its first line. */
const vyperHeaderOf = ({ type }: Element, whole: string) =>
  (type === 'contract' ? /^\s*.*/ : /^(?:def|if|elif|for)\b[\s\S]*?:(?=[ \t]*(?:#.*)?\n)/).exec(whole)?.[0] ??
  whole;

export function placeOf(element: Element, { sources }: CompilationUnit): Place | undefined {
  const { filename_short: path = '', start, length } = element.source_mapping;
  const source = sources[path];
  if (!source || start === undefined || !length) return undefined;
  const code = (path.endsWith('.vy') ? vyperHeaderOf : headerOf)(
    element,
    codeAt(source, `${start}:${length}`),
  );
  return { element, code, location: locate(path, source, `${start}:${Buffer.byteLength(code)}`) };
}

/** As a reader would write it: `Vault.withdraw()`, `Vault.owner`, or a local variable's bare name. */
export function nameOf(element: Element): string {
  const parent = parentOf(element);
  if (parent && isInvented(element)) return parent.name;
  const name = element.type === 'function' ? `${element.name}()` : element.name;
  return parent?.type === 'contract' ? `${parent.name}.${name}` : name;
}

/** The function around an element, or else its contract. */
export function scopeOf(element: Element): Element | undefined {
  if (element.type === 'contract' || (element.type === 'function' && !isInvented(element))) return element;
  const parent = parentOf(element);
  return parent && scopeOf(parent);
}

/** Like `nameOf`, but it tells overloads apart. */
export const signatureOf = (element: Element) =>
  [parentOf(element)?.name, element.type_specific_fields?.signature ?? element.name]
    .filter(Boolean)
    .join('.');
