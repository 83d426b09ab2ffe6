/** A heading with the lines that follow it, up to the next heading. The text before the first has level 0. */
export interface Section {
  level: number;
  heading: string;
  line: number;
  lines: Line[];
  parent?: Section;
  children: Section[];
}

export interface Line {
  text: string;
  isCode: boolean;
}

/** Longer than any heading or label, so such a line is never searched for one. */
export const MAX_LABELLED_LINE = 5000;

/**
 * A document's sections in order. Only headings and fences are parsed, since the text between them is kept as it was
 * written.
 */
export function outlineOf(markdown: string): Section[] {
  let section: Section = { level: 0, heading: '', line: 1, lines: [], children: [] };
  const sections = [section];
  let fence = '';

  function open(level: number, heading: string, line: number) {
    let parent = section;
    while (parent.parent && parent.level >= level) parent = parent.parent;
    section = { level, heading, line, lines: [], parent, children: [] };
    parent.children.push(section);
    sections.push(section);
  }

  for (const [at, text] of markdown.split(/\r\n?|\n/).entries()) {
    const [, mark = '', info = ''] = /^\s*(`{3,}|~{3,})(.*)/.exec(text) ?? [];
    const wasCode = Boolean(fence);
    if (!fence) fence = info.includes('`') ? '' : mark;
    else if (mark.startsWith(fence) && !info.trim()) fence = '';
    const isCode = wasCode || Boolean(fence);

    const [, hashes, heading = ''] =
      (!isCode && text.length < MAX_LABELLED_LINE && /^ {0,3}(#{1,6})\s(.*)/.exec(text)) || [];
    const [above, before] = [section.lines.at(-1), section.lines.at(-2)];
    const underlines =
      !isCode &&
      /^(={3,}|-{3,})\s*$/.test(text) &&
      above &&
      !above.isCode &&
      /^[\w[][^|]{0,200}$/.test(above.text) &&
      !before?.text.trim();
    if (hashes) open(hashes.length, heading.trim().replace(/ #+$/, ''), at + 1);
    else if (underlines) open(text.startsWith('=') ? 1 : 2, section.lines.pop()?.text.trim() ?? '', at);
    else section.lines.push({ text, isCode });
  }
  return sections;
}

export const unescaped = (text: string) => text.replace(/\\([!-/:-@[-`{-~])|\\$/gm, '$1');

/** A heading's or a label's words, without links, tags and emphasis. Code marks stay, as titles show them. */
export const wordsOf = (text: string) =>
  unescaped(
    text
      .replace(/(?<!\\)<\/?(a|b|span|strong)\b[^<>]*>|\{#[\w-]+\}/g, '')
      .trim()
      .replace(/^\[(.+)\]\(\S*\)$/, '$1')
      .replace(/(?<![\w\\*])\*\*(?=\S)(.+?)\*\*(?!\w)/g, '$1'),
  ).trim();
