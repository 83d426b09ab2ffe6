import { Circle, Span } from '@chakra-ui/react';
import { useNameOf } from '#web/api/people.ts';

const hues = ['geekblue', 'cyan', 'green', 'gold', 'volcano', 'magenta', 'purple', 'blue'];

/** A person's colour, which the name decides. */
export const hueOf = (name: string) =>
  hues[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % hues.length];

/** Initials, in the person's colour. */
export function Avatar({ name, size = '5' }: { name: string; size?: string }) {
  const initials = name.split(/\s+/, 2).map((word) => [...word][0]);
  return (
    <Circle
      as="span"
      aria-hidden
      size={size}
      colorPalette={hueOf(name)}
      bg="colorPalette.muted"
      color="colorPalette.fg"
      fontSize={size === '5' ? '9px' : '2xs'}
      fontWeight="semibold"
      textTransform="uppercase"
    >
      {initials.join('')}
    </Circle>
  );
}

export function Person({ email, name: given }: { email: string; name?: string }) {
  const nameOf = useNameOf();
  const name = given ?? nameOf(email);
  return (
    <Span
      display="inline-flex"
      alignItems="center"
      gap="1.5"
      minW="0"
      maxW="full"
      verticalAlign="bottom"
      title={email}
    >
      <Avatar name={name} />
      <Span truncate>{name}</Span>
    </Span>
  );
}
