import { paragraphs } from '#functions/engines/formats/plain-text.ts';
import { paced } from '#functions/engines/pace.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { type Choices, choiceOf } from '#shared/domain/imports/import.ts';
import type { Plan } from './plan.ts';
import { sightingOf } from './sighting.ts';

/** The plan with the user's choices. A yes doesn't hold for a finding that someone has changed since the preview. */
export function withChoices(plan: Plan, choices: Choices, previewed: number): Plan {
  const outcomes = plan.outcomes.map((outcome) => ({
    ...outcome,
    offers: outcome.offers.map((offer) => {
      const choice = choiceOf(choices, offer.action, outcome.known.fid) ?? offer.chosen;
      return { ...offer, chosen: choice && (offer.chosen || outcome.known.updated <= previewed) };
    }),
  }));
  return { ...plan, outcomes };
}

/** The findings that a plan adds from the file of this name. */
export const additionsOf = ({ added }: Plan, name: string) =>
  paced(added, ({ finding, doubt }) => {
    const { clues, ...fields } = finding;
    const notes = doubt ? paragraphs(fields.notes, `Imported as a new finding. ${doubt}`) : fields.notes;
    return { ...fields, notes, sighting: sightingOf(finding, name) };
  });

/** Each known finding that a plan changes: as it is, on its new lines, and with the chosen offers taken too. */
export const changesOf = ({ outcomes }: Plan) =>
  [...groupBy(outcomes, ({ known }) => known)].flatMap(([before, own]) => {
    const moved = own.find((outcome) => outcome.moved)?.moved ?? before;
    const chosen = own.flatMap(({ offers }) => offers.filter((offer) => offer.chosen));
    const after = chosen.reduce((finding, { apply }) => apply(finding), moved);
    return after === before ? [] : { before, moved, after };
  });
