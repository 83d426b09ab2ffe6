import { Link, Span } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { quoteApi } from '#shared/contracts/quote.ts';
import { useApi } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';

/** A link to a quote of which only the qid is known. */
export function QuoteLink({ qid }: { qid: string }) {
  const { data, error } = useApi(quoteApi.get, { params: { qid }, query: { fields: ['name'] } });
  if (error) return <Span color="fg.muted">A quote you can't open</Span>;
  return (
    data && (
      <Link asChild display="inline">
        <RouterLink to={paths.quote(qid)}>{data.name}</RouterLink>
      </Link>
    )
  );
}
