import { fromMarkdown } from 'mdast-util-from-markdown';
import { identityComment } from '#functions/engines/formats/marks.ts';
import { fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { identityOf } from '#shared/domain/findings/same-finding.ts';
import { facts, texts } from './table.ts';

/** A fact on its label's line, or as a list below it. */
const factOf = (text: string) =>
  text.includes('\n')
    ? text
        .split('\n')
        .map((item) => `\n  - ${fromPlain(item)}`)
        .join('')
    : ` ${fromPlain(text)}`;

const inline = (text: string) => fromPlain(text.replace(/\s+/g, ' '));

/** Closes a code fence that a text leaves open, which would otherwise swallow the findings after it. */
function contained(text: string): string {
  if (!/```|~~~/.test(text)) return text;
  const last = fromMarkdown(`${text}\n\nend`).children.at(-1);
  const fence = last?.type === 'code' && /^(`+|~+)/.exec(text.slice(last.position?.start.offset))?.[0];
  return fence ? `${text}\n${fence}` : text;
}

function sectionOf(finding: Finding): string {
  const filled = (columns: typeof facts) =>
    Object.entries(columns)
      .map(([heading, cell]) => ({ heading, text: cell(finding) }))
      .filter(({ text }) => text.trim());
  return paragraphs(
    `## ${inline([finding.id, finding.title].filter(Boolean).join(': '))}`,
    identityComment(identityOf(finding)),
    filled(facts)
      .map(({ heading, text }) => `- **${heading}:**${factOf(text)}`)
      .join('\n'),
    ...filled(texts).map(({ heading, text }) => `### ${heading}\n\n${contained(text)}`),
  );
}

/** Findings for reading, or for pasting into an issue tracker. */
export const markdownOf = (projectName: string, findings: readonly Finding[]) =>
  `${[`# Findings of ${inline(projectName)}`, ...findings.map(sectionOf)].join('\n\n')}\n`;
