import { Navigate, Outlet, useLocation, useParams } from 'react-router';
import { quoteApi } from '#shared/contracts/quote.ts';
import { ownerOf } from '#shared/domain/projects/engagement.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { statusOf } from '#web/api/client.ts';
import { QuoteContext } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { useQuote } from '#web/api/quote.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Colleagues, Live } from '#web/features/live/live.tsx';
import { QuoteActions } from '#web/features/quotes/quote-actions.tsx';
import { StatusMenu } from '#web/features/quotes/status-menu.tsx';
import { RunningChecks } from '#web/features/tasks/running-checks.tsx';
import { RecordHeader } from '#web/ui/record-header.tsx';
import { TabBar, TabLink } from '#web/ui/tabs.tsx';
import { useTitle } from '#web/ui/title.ts';

const links = {
  Overview: paths.engagement,
  Code: paths.code,
  Scope: paths.scope,
  Checks: paths.checks,
  Chat: paths.chat,
  Activity: paths.activity,
};

function QuoteFrame() {
  const quote = useQuote();
  const { pathname } = useLocation();
  const tabs = Object.entries(links).map(([label, link]) => ({ label, to: link(quote) }));
  const page = tabs.find(({ to }) => to === pathname)?.label;
  useTitle(page, quote.name);
  return (
    <>
      <RecordHeader list={{ label: 'Quotes', to: paths.quotes }} name={quote.name}>
        <StatusMenu quote={quote} />
        <Colleagues tabs={tabs} page={page} />
        <QuoteActions />
      </RecordHeader>
      <TabBar aria-label="Quote">
        {tabs.map(({ label, to }) => (
          <TabLink key={to} to={to} resumes={label === 'Code'}>
            {label}
            {label === 'Checks' && <RunningChecks />}
          </TabLink>
        ))}
      </TabBar>
      <Outlet />
    </>
  );
}

const asOwner = (quote: Quote) => ({ ...ownerOf(quote), ...quote });

/** Loads the quote, which its tabs get from `useQuote` or `useEngagement`. */
export default function QuoteLayout() {
  const { qid = '' } = useParams();
  const query = useApi(quoteApi.get, { params: { qid } }, { select: asOwner });
  if (statusOf(query.error) === 404) return <Navigate to={paths.notFound} replace />;
  return (
    <Loaded query={query}>
      {(quote) => (
        <QuoteContext value={quote}>
          <Live key={qid} pid={qid}>
            <QuoteFrame />
          </Live>
        </QuoteContext>
      )}
    </Loaded>
  );
}
