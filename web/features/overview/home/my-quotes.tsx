import { Flex, Span } from '@chakra-ui/react';
import { Link } from 'react-router';
import { QuoteBrief } from '#shared/contracts/overview.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { isAmong } from '#shared/domain/people/people.ts';
import { peopleOfQuote } from '#shared/domain/quotes/quote.ts';
import { groupOf } from '#shared/domain/quotes/quote-status.ts';
import { useMe } from '#web/api/people.ts';
import { useApiList } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { byDay, QuoteDue, quoteDueDay } from '#web/components/projects/due.tsx';
import { QuoteStatusTag } from '#web/components/quotes/status-tag.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { Row } from './rows.tsx';

const SHOWN = 8;

/** The user's open quotes, the most urgent first. A request that has no quoter yet is every lead's. */
export function useMyQuotes() {
  const me = useMe();
  const query = { open: true, fields: keysOf(QuoteBrief.shape), limit: 1000 };
  const { data = [], isLoading } = useApiList(quoteApi.list, { query }, { staleTime: 0 });
  const isOwed = ({ status, assignees }: QuoteBrief) =>
    groupOf(status) === 'To Quote' && (assignees.length > 0 ? isAmong(me, assignees) : me.leadOf.length > 0);
  const quotes = data
    .filter((quote) => isOwed(quote) || isAmong(me, peopleOfQuote(quote)))
    .sort((a, b) => byDay(quoteDueDay(a), quoteDueDay(b)) || (b.warned ?? 0) - (a.warned ?? 0));
  const toConvert = quotes.filter(
    ({ status, requestor }) => status === 'onboarded' && isAmong(me, [requestor]),
  );
  return { quotes, owed: quotes.filter(isOwed).length, toConvert: toConvert.length, isLoading };
}

export function MyQuotes({ quotes }: { quotes: QuoteBrief[] }) {
  if (quotes.length === 0) return null;
  const all = quotes.length > SHOWN && (
    <Span asChild textStyle="xs" color="fg.muted" _hover={{ color: 'fg' }}>
      <Link to={paths.quotes}>{quotes.length - SHOWN} more on the board</Link>
    </Span>
  );
  return (
    <Section title="My quotes" actions={all}>
      <Panel divideY="1px" divideColor="border.muted">
        {quotes.slice(0, SHOWN).map((quote) => (
          <Row key={quote.qid} asChild>
            <Link to={paths.quote(quote.qid)}>
              <Flex flex="1" minW="0" align="baseline" gap="2">
                <Span fontWeight="medium" truncate title={quote.name}>
                  {quote.name}
                </Span>
                <Span flex="1" textStyle="xs" color="fg.muted" truncate>
                  {quote.client}
                </Span>
              </Flex>
              <QuoteDue quote={quote} />
              <QuoteStatusTag status={quote.status} />
            </Link>
          </Row>
        ))}
      </Panel>
    </Section>
  );
}
