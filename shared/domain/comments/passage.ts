import { z } from 'zod';
import { requiredLine } from '#shared/domain/common/fields.ts';

export const MAX_QUOTE = 5000;
const CONTEXT = 40;

/** The words that a comment is on. Offsets would be wrong after the next edit, so it quotes them and their neighbours. */
export const Passage = z.object({
  field: requiredLine(40).describe("One of the finding's or the report's texts."),
  quote: z.string().min(1, 'Required').max(MAX_QUOTE).describe('As the Markdown has it.'),
  before: z.string().max(200).optional().describe('What precedes it, in case the text has it twice.'),
  after: z.string().max(200).optional(),
});
export type Passage = z.infer<typeof Passage>;

export const passageAt = (field: string, text: string, from: number, to: number): Passage => ({
  field,
  quote: text.slice(from, to),
  before: text.slice(Math.max(0, from - CONTEXT), from),
  after: text.slice(to, to + CONTEXT),
});

/** How many characters agree, counting from the first. */
function agreement(a: string[], b: string[]): number {
  const differs = a.findIndex((character, index) => character !== b[index]);
  return differs < 0 ? a.length : differs;
}

/** Less than this beside a quote, such as " the ", says nothing of which occurrence it is. */
const TELLING = 12;

/**
 * Where the passage is now. Undefined if its words have changed, or if it can't be told from another occurrence of
 * them. A short quote must still have its neighbours on one side, or else it is not the one that was meant.
 */
export function findPassage(text: string, { quote, before = '', after = '' }: Passage) {
  const [lead, trail] = [before.split('').reverse(), after.split('')];
  const tells = (agreed: number, { length }: string[]) => length > 0 && agreed >= Math.min(TELLING, length);
  const needsNeighbours = quote.length < CONTEXT && before + after !== '';
  const places: { from: number; to: number; fit: number }[] = [];
  for (let from = text.indexOf(quote); from >= 0; from = text.indexOf(quote, from + 1)) {
    const to = from + quote.length;
    const left = agreement(
      lead,
      text
        .slice(Math.max(0, from - lead.length), from)
        .split('')
        .reverse(),
    );
    const right = agreement(trail, text.slice(to, to + trail.length).split(''));
    if (!needsNeighbours || tells(left, lead) || tells(right, trail))
      places.push({ from, to, fit: left + right });
  }
  const [best, next] = places.sort((a, b) => b.fit - a.fit);
  return best && best.fit !== next?.fit ? { from: best.from, to: best.to } : undefined;
}
