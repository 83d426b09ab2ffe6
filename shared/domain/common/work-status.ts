import { keysOf, oneOf } from './fields.ts';

/** The status of a project's to-dos and of each file in its scope. */
export const workStatuses = {
  todo: { label: 'To Do', color: 'gold' },
  working: { label: 'Working', color: 'blue' },
  blocked: { label: 'Blocked', color: 'volcano' },
  done: { label: 'Done', color: 'green' },
} as const;
export type WorkStatus = keyof typeof workStatuses;
export const WorkStatus = oneOf(keysOf(workStatuses));
