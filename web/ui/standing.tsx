import { Span } from '@chakra-ui/react';
import { Link } from 'react-router';
import { Panel } from './page.tsx';

interface StandingProps {
  label: string;
  to: string;
  /** Both are absent while they load. */
  figure?: string;
  detail?: string;
  /** Whether the detail names work that waits for the team. */
  waits?: boolean;
}

/** How one part of a project stands, as the way to its tab. */
export function Standing({ label, to, figure, detail, waits }: StandingProps) {
  return (
    <Panel asChild flex="1" minW="44" px="3.5" py="3" _hover={{ bg: 'bg.subtle' }}>
      <Link to={to}>
        <Span display="block" textStyle="xs" color="fg.muted">
          {label}
        </Span>
        <Span display="block" my="0.5" textStyle="md" minH="1lh" fontWeight="semibold">
          {figure}
        </Span>
        <Span display="block" textStyle="xs" minH="1lh" color={waits ? 'accent.fg' : 'fg.muted'}>
          {detail}
        </Span>
      </Link>
    </Panel>
  );
}
