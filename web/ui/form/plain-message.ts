import type { z } from 'zod';
import { countOf } from '#shared/domain/common/format.ts';

function amount(origin: string, limit: number | bigint): string {
  if (origin === 'string') return countOf(Number(limit), 'character');
  if (origin === 'array') return countOf(Number(limit), 'entry', 'entries');
  return limit.toLocaleString('en-US');
}

/** Words for a person, in place of zod's "Too big: expected string to have <=300 characters". */
export function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'too_big':
      return `${issue.inclusive === false ? 'Less than' : 'At most'} ${amount(issue.origin, issue.maximum)}`;
    case 'too_small':
      if (['string', 'array'].includes(issue.origin) && issue.minimum === 1) return 'Required';
      return `${issue.inclusive === false ? 'More than' : 'At least'} ${amount(issue.origin, issue.minimum)}`;
    case 'invalid_type':
      if (issue.input === undefined || issue.input === null) return 'Required';
      return { int: 'Not a whole number', number: 'Not a number' }[String(issue.expected)];
    default:
      return undefined;
  }
}
