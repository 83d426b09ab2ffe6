import { isSame } from '#shared/domain/common/merge.ts';
import type { Firm, Unit } from '#shared/domain/people/firm.ts';

/**
 * The firm to save against, and its units with `before` replaced by `after`; either may be absent. All units
 * are one field, so an edit goes on top of the `latest` firm, unless this very unit has changed there. Then
 * it keeps the `rev` of the firm as it was `opened`, and the server reports the conflict.
 */
export function editUnits(
  opened: Firm,
  latest: Firm,
  before?: Unit,
  after?: Unit,
): [Firm, Pick<Firm, 'units'>] {
  const index = latest.units.findIndex(({ name }) => name === before?.name);
  const replacement = after ? [after] : [];
  const units =
    index < 0 ? [...latest.units, ...replacement] : latest.units.toSpliced(index, 1, ...replacement);
  return [isSame(before, latest.units[index]) ? latest : opened, { units }];
}
