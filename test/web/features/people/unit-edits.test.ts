import { describe, expect, it } from 'vitest';
import { editUnits } from '#web/features/people/unit-edits.ts';

const unit = (name, head = null) => ({ name, head, leads: [] });
const opened = { rev: 1, units: [unit('CS'), unit('Shield')] };
const latest = { rev: 2, units: [unit('CS'), unit('Shield', 'theirs@x.com')] };

describe('editing a unit while another admin does', () => {
  it('keeps their change to another unit', () => {
    const mine = unit('CS', 'mine@x.com');
    expect(editUnits(opened, latest, unit('CS'), mine)).toEqual([latest, { units: [mine, latest.units[1]] }]);
  });

  it('adds and removes on top of their change', () => {
    expect(editUnits(opened, latest, undefined, unit('Red'))).toEqual([
      latest,
      { units: [...latest.units, unit('Red')] },
    ]);
    expect(editUnits(opened, latest, unit('CS'))).toEqual([latest, { units: [latest.units[1]] }]);
  });

  it('saves against the old revision, and so conflicts, when they changed or removed the same unit', () => {
    const mine = unit('Shield', 'mine@x.com');
    const expected = [opened, { units: [unit('CS'), mine] }];
    expect(editUnits(opened, latest, unit('Shield'), mine)).toEqual(expected);
    expect(editUnits(opened, { rev: 2, units: [unit('CS')] }, unit('Shield'), mine)).toEqual(expected);
  });
});
