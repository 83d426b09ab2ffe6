import { SaxesParser } from 'saxes';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid, tooLarge } from '#shared/domain/common/refusal.ts';

/** Names come without their namespace prefix. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  line: number;
}

/** Real files stay well below this at the size limit. More would exhaust memory. */
const MAX_ELEMENTS = 3_000_000;

/** Scanners copy raw responses into their reports, control characters and all. */
const TOLERATED = /disallowed character\.|malformed character entity|declaration must be at the start/;

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** A document's root. No DTD is read, so no entity is ever expanded or fetched. */
export function parseXml(text: string): XmlElement {
  const parser = new SaxesParser();
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '', line: 1 };
  const open = [document];
  let count = 0;
  const append = (more: string) => {
    const element = open.at(-1);
    if (element) element.text += more;
  };

  parser.on('error', ({ message }) => {
    if (TOLERATED.test(message)) return;
    const cause = message
      .replace(/^\d+:\d+: |\.$/g, '')
      .replace('undefined entity', 'it uses an entity of its own, which Assay never expands');
    throw invalid(`Line ${parser.line}, column ${parser.column}: not valid XML (${cause})`);
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++count > MAX_ELEMENTS)
      throw tooLarge(`The file holds more than the limit of ${countOf(MAX_ELEMENTS, 'XML element')}`);
    const pairs = Object.entries(attributes).map(([key, value]) => [localName(key), value]);
    const element = {
      name: localName(name),
      attributes: Object.fromEntries(pairs),
      children: [],
      text: '',
      line: parser.line,
    };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', append);
  parser.on('cdata', append);
  parser.write(text).close();
  return document.children[0] ?? document;
}

/** The elements at a path of names below `parent`. */
export const elementsAt = (parent: XmlElement, ...path: string[]): XmlElement[] =>
  path.reduce(
    (level, name) => level.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [parent],
  );

/** The text of the first child of that name, or empty. */
export const textAt = (parent: XmlElement, name: string) =>
  parent.children.find((child) => child.name === name)?.text.trim() ?? '';
