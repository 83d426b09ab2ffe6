import { codeBlock } from '#functions/engines/formats/code-block.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { isStatement, nameOf, type Place, scopeOf } from './elements.ts';
import type { Element } from './results.ts';
import type { Rule } from './rules/rule.ts';

const MAX_NAMES = 6;
const MAX_STATEMENTS = 5;
const MAX_LINES = 6;
const MAX_LINE_LENGTH = 200;

/** Headings for the parts that statements play in a reentrancy, by how Slither's name for the part starts. */
const PARTS = {
  external_call: 'External calls:',
  variables_written: 'State written afterwards:',
  event: 'Events emitted afterwards:',
  balance_before_call: 'Balance read beforehand:',
  stale_balance_use: 'Earlier balance used afterwards:',
};

const partOf = ({ element }: Place) =>
  Object.entries(PARTS).find(([part]) => element.additional_fields?.underlying_type?.startsWith(part))?.[1];

const inline = (name: string) => `\`${name.replace(/[`\s]+/g, ' ')}\``;

function listed(elements: Element[]): string {
  const names = [...new Set(elements.map(nameOf))].map(inline);
  const more = names.length > MAX_NAMES ? [`${names.length - MAX_NAMES} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MAX_NAMES), ...more]);
}

/** A statement's lines after the first carry the indentation of the whole. */
function excerpt({ code, location }: Place): string[] {
  const [first = '', ...rest] = code.split('\n').filter((line) => line.trim());
  const margin = rest.reduce(
    (least, line) => Math.min(least, line.search(/\S/)),
    (location.start.column ?? 1) - 1,
  );
  const lines = [first, ...rest.map((line) => line.slice(margin))];
  const shown = lines.slice(0, MAX_LINES).map((line) => truncate(line, MAX_LINE_LENGTH));
  return lines.length > MAX_LINES ? [...shown, '    // ...'] : shown;
}

function quoted(statements: Place[]): string {
  const distinct = [...new Map(statements.map((place) => [place.code, place])).values()];
  const isVyper = statements.some(({ location }) => location.file.endsWith('.vy'));
  const more =
    distinct.length > MAX_STATEMENTS
      ? [`${isVyper ? '#' : '//'} and ${distinct.length - MAX_STATEMENTS} more`]
      : [];
  const code = [...distinct.slice(0, MAX_STATEMENTS).flatMap(excerpt), ...more].join('\n');
  return codeBlock(code, isVyper ? 'python' : 'solidity');
}

/** A result's description in Markdown: the rule's text with names filled in, and the statements concerned. */
export function describe(rule: Rule, elements: Element[], places: Place[], fault: Place): string {
  const [subject = fault.element, ...others] = elements;
  const scope = scopeOf(fault.element);
  const names: Record<string, string> = {
    subject: inline(nameOf(subject)),
    others: listed(others.filter((element) => !isStatement(element))) || 'another declaration',
    scope: scope ? inline(nameOf(scope)) : inline(fault.location.file),
  };
  const statements = places.filter(({ element }) => isStatement(element));
  const quotes = [...new Set(statements.map(partOf))].flatMap((part) => [
    ...(part ? [part] : []),
    quoted(statements.filter((statement) => partOf(statement) === part)),
  ]);
  return [rule.description.replace(/\{(\w+)\}/g, (whole, key) => names[key] ?? whole), ...quotes].join(
    '\n\n',
  );
}
