import { priorityOf } from '#shared/domain/findings/severity.ts';

/** The findings of minor severity and above, one to a line, so that a change's noise shows in its diff. */
export const digestOf = (findings) =>
  findings
    .filter(({ severity }) => priorityOf(severity) <= priorityOf('minor'))
    .map(
      ({ severity, rule, title, locations: [{ file, start }] }) =>
        `${file}:${start.line} ${severity} ${rule}: ${title}\n`,
    )
    .sort()
    .join('');
