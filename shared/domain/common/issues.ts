import type { z } from 'zod';

type Issue = z.core.$ZodIssue;

const SHOWN = 5;

/** How far a union's branch got: one that rejects the value's very type is no candidate at all. */
const fit = (issues: readonly Issue[]) =>
  issues.some((issue) => issue.code === 'invalid_type' && issue.path.length === 0) ? 0 : 1;

/** Replaces each union's vague complaint with those of its first branch that fits. */
function flatten(issues: readonly Issue[], base: PropertyKey[] = []): Pick<Issue, 'path' | 'message'>[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path];
    if (issue.code === 'invalid_key') return flatten(issue.issues, path);
    const branch = issue.code === 'invalid_union' && issue.errors.toSorted((a, b) => fit(b) - fit(a))[0];
    if (branch) return flatten(branch, path);
    return {
      path,
      message: issue.message.replace(/^Invalid input: expected .*, received undefined$/, 'Required'),
    };
  });
}

const pathText = (path: PropertyKey[]) =>
  path
    .map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part).slice(0, 100)}`))
    .join('')
    .replace(/^\./, '');

/** Validation issues as a sentence that names each field: "locations[0].start: Required". */
export function describeIssues(issues: readonly Issue[], whole = 'body'): string {
  const all = flatten(issues).map(({ path, message }) => `${pathText(path) || whole}: ${message}`);
  const more = all.length > SHOWN ? [`and ${all.length - SHOWN} more`] : [];
  return [...all.slice(0, SHOWN), ...more].join('; ');
}
