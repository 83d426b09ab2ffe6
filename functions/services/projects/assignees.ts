import type { Host } from '#functions/integrations/host.ts';
import { staffAt } from '#functions/services/notifications/audience.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import { type Engagement, kindOf } from '#shared/domain/projects/engagement.ts';

async function outsidersAmong(host: Host, item: Engagement, people: string[]): Promise<string[]> {
  if (people.length === 0) return [];
  const distinct = [...new Set(people)];
  const { personAt } = await staffAt(host, distinct);
  return distinct.filter((address) => {
    const person = personAt(address);
    return !person || !may(person, 'view', item);
  });
}

/** Refuses to give a to-do or a file to someone who could not see it. */
export async function checkAssignable(
  host: Host,
  item: Engagement,
  people: string[],
  already: string[] = [],
) {
  const [outsider] = await outsidersAmong(
    host,
    item,
    people.filter((person) => !already.includes(person)),
  );
  if (outsider)
    throw invalid(`assignees: ${outsider} can't open this ${kindOf(item)}. Add them to its people first`);
}

/**
 * To-dos or files, without the assignees who can no longer open them. Access ends in many ways, such as a move to
 * another unit, so this is judged on reading.
 */
export async function withoutOutsiders<Work extends { assignees: string[] }>(
  host: Host,
  item: Engagement,
  work: Work[],
): Promise<Work[]> {
  const outsiders = await outsidersAmong(
    host,
    item,
    work.flatMap(({ assignees }) => assignees),
  );
  if (outsiders.length === 0) return work;
  return work.map((each) => ({
    ...each,
    assignees: each.assignees.filter((person) => !outsiders.includes(person)),
  }));
}
