import { HStack, Span } from '@chakra-ui/react';
import { useNameOf } from '#web/api/people.ts';
import { Count } from '#web/ui/tag.tsx';
import { Avatar, Person } from './person.tsx';

const SHOWN = 4;

/** People on one line: a lone person by name, and several by their initials. */
export function People({ emails }: { emails: readonly string[] }) {
  const nameOf = useNameOf();
  const [first] = emails;
  if (!first) return null;
  if (emails.length === 1) return <Person email={first} />;
  const names = emails.map(nameOf).join(', ');
  return (
    <HStack as="span" gap="0.5" title={names}>
      {emails.slice(0, SHOWN).map((email) => (
        <Avatar key={email} name={nameOf(email)} />
      ))}
      {emails.length > SHOWN && <Count aria-hidden>+{emails.length - SHOWN}</Count>}
      <Span srOnly>{names}</Span>
    </HStack>
  );
}
