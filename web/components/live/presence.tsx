import { HStack, Span } from '@chakra-ui/react';
import { createContext, use, useSyncExternalStore } from 'react';
import type { Visitor } from '#shared/contracts/live.ts';
import type { Channel } from '#web/api/live/channel.ts';
import { useMe, useNameOf } from '#web/api/people.ts';
import { Avatar } from '#web/components/people/person.tsx';

export const ChannelContext = createContext<Channel | undefined>(undefined);

/** The live channel of the open project or quote. */
export function useChannel(): Channel {
  const channel = use(ChannelContext);
  if (!channel) throw new Error('useChannel needs a route under the project or quote layout');
  return channel;
}

/** The colleagues who have this project open, or this finding or report in it. Each counts once, where they edit. */
export function useVisitors(subject?: string): Visitor[] {
  const channel = useChannel();
  const { email } = useMe();
  const others = useSyncExternalStore(channel.subscribe, () => channel.visitors)
    .filter((visitor) => visitor.email !== email && (!subject || visitor.place.subject === subject))
    .sort((a, b) => Number(a.place.editing ?? false) - Number(b.place.editing ?? false));
  return [...new Map(others.map((visitor) => [visitor.email, visitor])).values()].sort((a, b) =>
    a.email.localeCompare(b.email),
  );
}

/** The initials of those who are at a finding or the report. */
export function Present({ subject }: { subject: string }) {
  const nameOf = useNameOf();
  const visitors = useVisitors(subject);
  if (visitors.length === 0) return null;
  const said = visitors
    .map(({ email, place }) => `${nameOf(email)} is ${place.editing ? 'editing' : 'reading'} this`)
    .join('. ');
  return (
    <HStack as="span" role="img" aria-label={said} title={said} gap="0.5" my="-1" flexShrink="0">
      {visitors.slice(0, 4).map(({ email }) => (
        <Avatar key={email} name={nameOf(email)} />
      ))}
      {visitors.length > 4 && <Span textStyle="xs">+{visitors.length - 4}</Span>}
    </HStack>
  );
}
