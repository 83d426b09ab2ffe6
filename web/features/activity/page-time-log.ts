import { useEffect } from 'react';
import { matchPath, useLocation } from 'react-router';
import { activityApi } from '#shared/contracts/activity.ts';
import { MIN_PAGE_SECONDS } from '#shared/domain/activity/activity.ts';
import { api } from '#web/api/client.ts';
import { useMe } from '#web/api/people.ts';
import { sessionToken } from '#web/api/session.ts';

const MAX_SECONDS = 86_400;

function logVisit(page: string, user: string, seconds: number) {
  if (seconds < MIN_PAGE_SECONDS) return;
  const pid = matchPath('/project/:pid/*', page)?.params.pid;
  const qid = matchPath('/quote/:qid/*', page)?.params.qid;
  api
    .call(activityApi.push, {
      query: pid || qid ? { pid, qid } : { user },
      body: { type: 'page', action: 'view', page, duration: Math.min(Math.round(seconds), MAX_SECONDS) },
      keepalive: true,
    })
    // Nobody should be interrupted because a statistic was lost.
    .catch(() => undefined);
}

/** Logs how long each page stays in view. A visit ends with another route, a hidden tab or a closed one. */
export function usePageTimeLog() {
  const { pathname } = useLocation();
  const { email } = useMe();
  useEffect(() => {
    const token = sessionToken.get();
    let since: number | undefined;
    function leave() {
      // Another tab may have signed someone else in, and the visit isn't theirs.
      if (since !== undefined && token === sessionToken.get())
        logVisit(pathname, email, (performance.now() - since) / 1000);
      since = undefined;
    }
    function follow() {
      if (document.hidden) leave();
      else since ??= performance.now();
    }
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener('visibilitychange', follow, { signal });
    addEventListener('pageshow', follow, { signal });
    addEventListener('pagehide', leave, { signal });
    follow();
    return () => {
      listening.abort();
      leave();
    };
  }, [pathname, email]);
}
