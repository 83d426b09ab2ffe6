import { chakra } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import { NavLink, useLocation } from 'react-router';

/** A row of `TabLink`s. Give it an `aria-label`. */
export const TabBar = chakra('nav', {
  base: {
    display: 'flex',
    gap: '1',
    px: '3',
    flexShrink: 0,
    overflowX: 'auto',
    boxShadow: 'inset 0 -1px {colors.border}',
  },
});

const Tab = chakra('a', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '1.5',
    h: '9',
    px: '2',
    color: 'fg.muted',
    fontWeight: 'medium',
    _hover: { color: 'fg' },
    _currentPage: { color: 'fg', boxShadow: 'inset 0 -2px {colors.accent.focusRing}' },
  },
});

interface TabLinkProps {
  to: string;
  /** Comes back to the file, filter or selection that the user left. */
  resumes?: boolean;
  children: ReactNode;
}

export function TabLink({ to, resumes, children }: TabLinkProps) {
  const { pathname, search, hash } = useLocation();
  const [left, setLeft] = useState('');
  if (resumes && pathname === to && left !== search + hash) setLeft(search + hash);
  return (
    <Tab asChild>
      <NavLink to={to + left} end>
        {children}
      </NavLink>
    </Tab>
  );
}
