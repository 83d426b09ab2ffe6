import { countOf } from '#shared/domain/common/format.ts';
import { type Engagement, isQuote } from '#shared/domain/projects/engagement.ts';
import type { Todo } from '#shared/domain/projects/todo.ts';
import type { Notice } from './notice.ts';
import { firstOf, titleOf, toSubscribers } from './notices.ts';

/* Whoever gains or loses a role or a piece of work is told, whatever their level. */

/** Who holds each role, by the role's name. */
export function holdersOf(item: Engagement): Record<string, string[]> {
  if (isQuote(item)) return { quoter: item.assignees, requestor: [item.requestor] };
  const { type, assignees, reviewer, bd, creator, creatorRemoved, consulted = [] } = item;
  const doer = type === 'incident' ? 'triager' : 'auditor';
  return {
    [doer]: assignees,
    reviewer,
    BD: bd,
    creator: creatorRemoved ? [] : [creator],
    consultant: consulted,
  };
}

const rolesOf = (person: string, item: Engagement | undefined) =>
  Object.entries(item ? holdersOf(item) : {}).flatMap(([role, people]) =>
    people.includes(person) ? role : [],
  );

const inWords = new Intl.ListFormat('en-US');

/** One notice for each person whose roles a save changes. Of a new item, the others hear that it was created. */
export function staffingNotices(before: Engagement | undefined, after: Engagement, by: string): Notice[] {
  const title = titleOf(after);
  const everyone = [after, before ?? after].flatMap((item) => Object.values(holdersOf(item)).flat());
  return [...new Set(before ? everyone : after.assignees)].flatMap((person): Notice | [] => {
    const [were, are] = [rolesOf(person, before), rolesOf(person, after)];
    const envelope = { ...toSubscribers(after, 'brief', by), to: [person] };
    if (after.assignees.includes(person) && !before?.assignees.includes(person)) {
      const assigned = `${title} has been assigned to you`;
      return { ...envelope, subject: assigned, text: assigned };
    }
    // A change of type renames a role, and gives nobody another.
    if (were.join() === rolesOf(person, before && { ...after, type: before.type }).join()) return [];
    if (are.length === 0) {
      const text = `You are no longer its ${inWords.format(were)}.`;
      return {
        ...envelope,
        link: undefined,
        toFormerMember: true,
        subject: `You were taken off ${title}`,
        text,
      };
    }
    const subject = were.length === 0 ? `You were added to ${title}` : `Your role in ${title} has changed`;
    return { ...envelope, subject, text: `You are now its ${inWords.format(are)}.` };
  });
}

interface Handover {
  name: string;
  before: string[];
  after: string[];
}

/** One notice for each person who is given some of the work, and one for each who is relieved of some. */
function workNotices(item: Engagement, work: Handover[], noun: string, page: string, by: string): Notice[] {
  const people = new Set(work.flatMap(({ before, after }) => [...before, ...after]));
  return [...people].flatMap((person) =>
    [true, false].flatMap((isGiven) => {
      const list = work
        .filter(
          ({ before, after }) => after.includes(person) === isGiven && before.includes(person) !== isGiven,
        )
        .map(({ name }) => name);
      const what = `${isGiven ? 'You were given' : 'You no longer have'} ${countOf(list.length, noun)}`;
      const envelope = { ...toSubscribers(item, 'brief', by, page), to: [person] };
      return list.length > 0
        ? { ...envelope, subject: `${what} in ${titleOf(item)}`, text: `${what}:`, list: firstOf(list) }
        : [];
    }),
  );
}

/** Without `after`, the to-do is deleted. */
export function todoNotices(item: Engagement, before: Todo | undefined, after: Todo | undefined, by: string) {
  const { title = '', status } = after ?? before ?? {};
  const work = { name: title, before: before?.assignees ?? [], after: after?.assignees ?? [] };
  return status === 'done' ? [] : workNotices(item, [work], 'to-do', '', by);
}

export const fileNotices = (item: Engagement, files: Handover[], by: string) =>
  workNotices(item, files, 'file', '/scope', by);
