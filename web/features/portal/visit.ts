import { createContext, use } from 'react';
import { type Client, createClient } from '#shared/contracts/client.ts';
import type { PortalView } from '#shared/contracts/portal.ts';
import { sessionToken } from '#web/api/session.ts';

/**
 * The API by this browser's link to a project, or for a preview, by the staff session. A link's secret comes
 * in the address's fragment. It is kept, so that later mails need none, and taken out of sight.
 */
export function clientFor(pid: string, isPreview: boolean): Client | undefined {
  const key = `assay.portal.${pid}`;
  if (location.hash.startsWith('#portal_')) {
    localStorage.setItem(key, location.hash.slice(1));
    history.replaceState(history.state, '', location.pathname);
  }
  const token = isPreview ? sessionToken.get() : localStorage.getItem(key);
  return token ? createClient({ baseUrl: '', token: () => token }) : undefined;
}

export interface Visit {
  pid: string;
  client: Client;
  view: PortalView;
}

export const VisitContext = createContext<Visit | undefined>(undefined);

export function useVisit(): Visit {
  const visit = use(VisitContext);
  if (!visit) throw new Error('useVisit needs the portal page');
  return visit;
}
