import type { User } from '#shared/domain/people/people.ts';

export interface Restriction {
  title: string;
  description: string;
  /** The label of the button that puts someone on the list. */
  action: string;
  field: 'denied' | 'mayFork' | 'onlyProjects';
  /** The change that takes someone off the list. */
  lifted: Partial<User>;
}

export const restrictions: Restriction[] = [
  {
    title: 'Denied list',
    description: "These people can't sign in or use their API tokens, unless they are super-admins.",
    action: 'Deny someone',
    field: 'denied',
    lifted: { denied: false },
  },
  {
    title: 'Project whitelists',
    description: 'These people can open only the projects listed, and still need a role on each.',
    action: 'Limit someone',
    field: 'onlyProjects',
    lifted: { onlyProjects: null },
  },
  {
    title: 'Fork allow-list',
    description: 'These people may fork the projects that they can open, as reviewers and super-admins may.',
    action: 'Allow someone',
    field: 'mayFork',
    lifted: { mayFork: false },
  },
];
