import { createContext, use } from 'react';
import { userApi } from '#shared/contracts/people.ts';
import type { Colleague, Principal } from '#shared/domain/people/people.ts';
import { useApi } from './queries.ts';

export const MeContext = createContext<Principal | undefined>(undefined);

/** The signed-in user. */
export function useMe(): Principal {
  const me = use(MeContext);
  if (!me) throw new Error('useMe needs a signed-in route');
  return me;
}

const nobody: Colleague[] = [];

/** The staff, empty until they have loaded. */
export const useColleagues = () => useApi(userApi.colleagues, {}, { staleTime: 300_000 }).data ?? nobody;

/** Gives a person's name, or the address itself for a stranger or a creator such as "autorun". */
export function useNameOf() {
  const colleagues = useColleagues();
  return (email: string) => colleagues.find((colleague) => colleague.email === email)?.name ?? email;
}
