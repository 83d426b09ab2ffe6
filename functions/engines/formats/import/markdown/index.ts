import type { Reading } from '#functions/engines/formats/import/reading.ts';
import { headline } from '#functions/engines/formats/import/scanners/common.ts';
import { codeLinksIn } from '#functions/engines/formats/import/table/cells.ts';
import type { Column } from '#functions/engines/formats/import/table/columns.ts';
import { entryOf } from '#functions/engines/formats/import/table/entry.ts';
import { IDENTITY_COMMENT } from '#functions/engines/formats/marks.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { isRating, Parts, partOf } from './fields.ts';
import { outlineOf, type Section, wordsOf } from './outline.ts';

/** "[H-01] Title", "Issue M-2: Title", "5.1.2 Title", "[High] Title". */
const ID =
  /^(?:(?:issue|finding|vulnerability) ?)?(?:[[(]([^[\]()]{1,20})[\])]|([A-Z][A-Z\d]{0,7}(?:-[A-Z\d]{1,8}){0,2}-\d+|[CHMLIG]\d\d?|#?\d+(?:\.\d+)*)(?=[\s.:)]))[\s.:)–—-]*(.+)/i;
const NO_IDS = /^(ERC|EIP|CVE|CWE|SWC|BEP|SHA|UTF|ISO|RFC)-/i;
const RATED_ID = /^(?:.+-)?(C|H|M|L|I|G|N|NC|QA|CRIT(?:ICAL)?|HIGH|MED(?:IUM)?|LOW|INFO|GAS)-?\d+$/i;

function titleOf({ heading }: Section) {
  const words = wordsOf(heading);
  const [, bracketed, bare, rest = words] = ID.exec(words) ?? [];
  const tag = bracketed ?? bare ?? '';
  if (NO_IDS.test(tag) || (bracketed && !/\d/.test(tag) && !isRating(tag)))
    return { title: words, id: '', severity: '' };
  const [, before = rest, after = ''] = /^(.+) [[(]([\w ]+)[\])]$/.exec(rest) ?? [];
  const letter = RATED_ID.exec(tag)?.[1]
    ?.replace(/^n$/i, 'nc')
    .replace(/^crit$/i, 'critical');
  const severity = [after.length > 1 ? after : '', letter ?? tag].find(isRating) ?? '';
  return {
    title: wordsOf(severity && severity === after ? before : rest),
    id: /\d/.test(tag) ? tag.replace('#', '') : '',
    severity,
  };
}

/** The rating that a heading such as "5.1 High Risk Findings (3)" gives to those below it. */
function ratingOf({ heading }: Section): string | undefined {
  const words = wordsOf(heading).replace(
    /\b(findings?|issues?|vulnerabilit(y|ies)|severity|risks?)\b|[\d().:]/gi,
    '',
  );
  const [first = ''] = words.replace(/optimi[sz]ations/i, 'optimization').split(/ and |[&/,]/);
  return first.trim().length > 1 && isRating(first.trim()) ? first.trim() : undefined;
}

const isPart = ({ heading }: Section) =>
  partOf(wordsOf(heading).replace(/: .*/, '')) !== undefined &&
  !/^(issue|finding|vulnerability|title)\b.*: /i.test(wordsOf(heading));
const below = (section: Section): Section[] => section.children.flatMap((child) => [child, ...below(child)]);

/** How sure it is that a section is one finding. A report's title or a group of findings may have some of the marks too. */
function certaintyOf(section: Section): number {
  if (!section.heading) return 0;
  if (section.lines.some(({ text }) => IDENTITY_COMMENT.test(text))) return 4;
  if (isPart(section) || ratingOf(section)) return 0;
  const { id, severity } = titleOf(section);
  const parts = new Parts().read([section, ...section.children.filter(isPart)]);
  if (severity || isRating(parts.get('severity'))) return 3;
  if (section.parent && ratingOf(section.parent)) return 2;
  const told = (['impact', 'proofOfConcept', 'reproduce', 'recommendation'] as const).some(parts.has);
  return told || (/-/.test(id) && parts.has('description')) ? 1 : 0;
}

/** Assay's reports give each finding its display id, and a list of facts that has its status. */
const isPrintedFinding = ({ heading, lines }: Section) =>
  /^\S+: /.test(heading) && lines.slice(0, 4).some(({ text }) => text.startsWith('- **Status:** '));

/** The findings of a document, each with its sections. Some reports give a finding's parts headings of its own level. */
function findingsIn(sections: Section[], isPrinted: boolean): Section[][] {
  const certainties = new Map(
    sections.map((section) => [
      section,
      isPrinted ? 4 * Number(isPrintedFinding(section)) : certaintyOf(section),
    ]),
  );
  const certainty = (section: Section) => certainties.get(section) ?? 0;
  const findings: Section[][] = [];
  let current: Section[] | undefined;
  for (const section of sections) {
    const own = certainty(section);
    const [head] = current ?? [];
    const isInside =
      head && (section.level > head.level || (section.level === head.level && isPart(section)));
    // Authors slip in their levels of heading, but not in their IDs.
    const isNamed =
      own === 4 || (own === 3 && titleOf(section).id !== '' && titleOf(section).severity !== '');
    if (isInside && !isNamed) current?.push(section);
    else {
      const holdsOthers = !isNamed && below(section).some((inner) => certainty(inner) >= own);
      current = own > 0 && !holdsOthers ? [section] : undefined;
      if (current) findings.push(current);
    }
  }
  return findings;
}

/** YAML front matter as a list of facts, with the title as a heading. Lines keep their numbers. */
const withoutFrontMatter = (text: string) =>
  text.replace(/^---\r?\n((?:[\w -]+:.*\r?\n|[ \t-]+ .*\r?\n){1,100})---(?=\r?\n|$)/, (_, fields: string) => {
    const facts = fields.replace(
      /^([\w -]+):[ \t]*["']?(.*?)["']?\r?$/gm,
      (_line, name, value) => `**${name.replaceAll('_', ' ')}:** ${value}`,
    );
    return `\n${facts}`;
  });

function ratingAbove({ parent }: Section): string {
  return parent ? (ratingOf(parent) ?? ratingAbove(parent)) : '';
}

function add(
  reading: Reading,
  sections: Section[],
  preamble: Section | undefined,
  place: string,
  isPrinted: boolean,
): void {
  const [head] = sections;
  if (!head) return;
  const identity = head.lines.flatMap(({ text }) => IDENTITY_COMMENT.exec(text)?.[1] ?? [])[0];
  // A lone word above a finding, as a contest's submissions have, is its rating or its author.
  const above =
    preamble?.lines.map((line) => ({
      ...line,
      text: isRating(line.text)
        ? `**Severity:** ${line.text}`
        : /^[\w .-]{1,40}$/.test(line.text)
          ? `**Author:** ${line.text}`
          : line.text,
    })) ?? [];
  const lines = [...above, ...head.lines.filter(({ text }) => !IDENTITY_COMMENT.test(text))];
  const parts = new Parts(Boolean(identity) || isPrinted).read([{ ...head, lines }, ...sections.slice(1)]);
  const [, shownId = '', shownTitle = wordsOf(head.heading)] =
    /^(\S+-\d+): (.+)/.exec(wordsOf(head.heading)) ?? [];
  const { title, id, severity } =
    identity || isPrinted ? { title: shownTitle, id: shownId, severity: '' } : titleOf(head);
  const cells: Partial<Record<Column, string>> = {
    title: parts.get('title') || title || headline(parts.get('description') || parts.get('impact')),
    id: parts.get('id') || id,
    severity: parts.get('severity') || severity || ratingAbove(head),
    locations:
      parts.get('locations') ||
      (identity
        ? ''
        : codeLinksIn((['description', 'impact', 'proofOfConcept'] as const).map(parts.get).join('\n'))),
    fingerprint: identity ?? '',
  };
  if (!cells.severity && !identity) reading.warn(place, 'It has no severity');
  if (
    sections.some((section) =>
      section.lines.some(({ text, isCode }) => !isCode && /!\[[^[\]]*\]\((?!attachment:)/.test(text)),
    )
  )
    reading.warn(place, 'Its images are not in the file. Attach them to the finding');
  const entry = entryOf((column) => cells[column] ?? parts.get(column), place, [], reading);
  reading.add({ ...entry, printed: isPrinted });
}

/**
 * Reads findings as auditors write them: a whole report, or one finding. False, with nothing read, if no heading marks
 * a finding, unless `mayBeOne` lets the whole document pass for one.
 */
export function readMarkdown(text: string, reading: Reading, mayBeOne: boolean, file = ''): boolean {
  const sections = outlineOf(withoutFrontMatter(text));
  const [preamble, first] = sections;
  const placeOf = ({ line }: Section) => (file ? `${file}, line ${line}` : `Line ${line}`);
  const isPrinted = first?.lines.some((line) => line.text.startsWith('- **Engagement:** ')) ?? false;
  const isExport = /^Findings of /.test(first?.heading ?? '');
  const findings = findingsIn(sections, isPrinted);
  if (findings.length === 0 && !isPrinted && !isExport) {
    if (!mayBeOne || !preamble) return false;
    const isTitled = first && !isPart(first);
    add(
      reading,
      isTitled ? sections.slice(1) : sections,
      isTitled ? preamble : undefined,
      placeOf(preamble),
      false,
    );
    return true;
  }

  const isAlone = findings.length === 1 && findings[0]?.[0] === first;
  for (const finding of findings)
    if (finding[0]) add(reading, finding, isAlone ? preamble : undefined, placeOf(finding[0]), isPrinted);
  const taken = new Set([...findings.flat(), isAlone && preamble]);
  for (const section of sections.filter((one) => !taken.has(one))) {
    const start = section.lines.find((line) => line.text.trim())?.text;
    if (start)
      reading.skip(placeOf(section), `"${truncate(wordsOf(section.heading) || start, 80)}" is no finding`);
  }
  return true;
}
