import type { Host } from '#functions/integrations/host.ts';
import { allClients } from '#functions/store/clients.ts';
import { allOf } from '#functions/store/entity.ts';
import { clientKey, namesOf } from '#shared/domain/clients/client.ts';
import type { Condition } from '#shared/domain/common/filter.ts';
import { matches } from '#shared/domain/common/filter-match.ts';

/** Gives every name of the client that a project's or quote's `client` text stands for. */
export async function clientNames(host: Host): Promise<(text: string) => string[]> {
  const names = (await allOf(allClients(host))).map(namesOf);
  const byKey = new Map(names.flatMap((all) => all.map((name) => [clientKey(name), all])));
  return (text) => byKey.get(clientKey(text)) ?? [text];
}

/** The filter with its searches in `client` turned to `clientNames`. */
function widened(condition: Condition): Condition {
  if (condition[0] === 'and' || condition[0] === 'or') {
    const [operator, ...parts] = condition;
    return [operator, ...parts.map(widened)];
  }
  if (condition[0] === 'not') return ['not', widened(condition[1])];
  return condition[0] === 'text' && condition[1] === 'client'
    ? ['text', 'clientNames', condition[2]]
    : condition;
}

/** Whether a project or quote passes `filters`. A renamed client's work keeps the old name, and is found by either. */
export async function filterByAnyName(host: Host, filters: Condition | undefined) {
  const wide = filters && widened(filters);
  const namesFor = JSON.stringify(wide) === JSON.stringify(filters) ? undefined : await clientNames(host);
  return (item: { client: string }) =>
    matches(namesFor ? { ...item, clientNames: namesFor(item.client) } : item, wide);
}
