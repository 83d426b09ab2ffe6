/** The value that this share of `values` stays within. */
export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** A figure as text. One that passes its target is marked, and fails the run. */
export function held(value: number, most: number, digits = 2): string {
  if (value <= most) return value.toFixed(digits);
  process.exitCode = 1;
  return `${value.toFixed(digits)} MISSED`;
}
