import type { Finding, FindingFields } from './finding.ts';
import { byText, clientTexts, internalTexts } from './texts.ts';

/** A finding for a file that may leave the firm. It keeps its shape, and loses what staff wrote for each other. */
export function withoutInternal(finding: Finding): Finding {
  const { triage, violations, origin } = finding;
  return {
    ...finding,
    ...byText(internalTexts, () => ''),
    shorthand: '',
    review: {},
    // The verdicts stay without their reasons, so that an import of the file rates and hides the finding alike.
    triage: triage && { status: triage.status },
    violations: Object.fromEntries(Object.keys(violations).map((key) => [key, ''])),
    origin: { type: origin.type, toolId: origin.toolId },
  };
}

type Worded = Pick<FindingFields, 'title' | 'references'> & Partial<FindingFields>;

const WORD = /[\p{L}\p{N}]+/gu;

/** "HarborVault" and "harbor_vault" are both "harbor vault". */
const wordsOf = (text: string) => text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(WORD) ?? [];

const spaced = (text: string) => ` ${wordsOf(text).join(' ').toLowerCase()} `;

/** Those of `names` that a client would read in the finding. */
export function namesIn(finding: Worded, names: readonly string[]): string[] {
  const links = finding.references.flatMap(({ value, description = '' }) => [value, description]);
  const text = spaced([finding.title, ...clientTexts.map((field) => finding[field]), ...links].join(' '));
  return names.filter((name) => text.includes(spaced(name)));
}

/** Words in the names of firms and projects that say nothing of whose they are. */
const COMMON = new Set(
  `the and for inc ltd llc gmbh corp labs group foundation finance protocol network dao audit review security
  assessment pentest project fork fix core smart contract contracts token tokens vault pool staking bridge exchange`.split(
    /\s+/,
  ),
);

/** The words by which a reader could tell that a text was written for `theirs`, and not for `ours`. */
export function tellingWords(theirs: readonly string[], ours: readonly string[]): string[] {
  const own = new Set(wordsOf(ours.join(' ')).map((word) => word.toLowerCase()));
  const isTelling = (word: string) =>
    /\p{L}/u.test(word) && word.length > 2 && !COMMON.has(word) && !own.has(word);
  const telling = wordsOf(theirs.join(' ')).filter((word) => isTelling(word.toLowerCase()));
  return [...new Map(telling.map((word) => [word.toLowerCase(), word])).values()];
}
