import { statsApi } from '#shared/contracts/stats.ts';
import { shareOf } from '#shared/domain/common/figures.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { formatAmount } from '#shared/domain/common/numbers.ts';
import type { DealStats } from '#shared/domain/stats/deals.ts';
import { funnelStages } from '#shared/domain/stats/facts.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { MonthBars } from './charts.tsx';
import { Figure, Headlines, Pair } from './figure.tsx';
import { inPercent, percent, rounded, shown } from './format.ts';
import { fresh, usePeriod } from './period.tsx';
import { Ranking } from './ranking.tsx';

function Funnel({ funnel, total: { requested } }: DealStats) {
  return (
    <Figure
      title="Deal funnel"
      note="How far the period's requests have come."
      headers={['Stage', 'Quotes', 'Share of requests (%)']}
      rows={funnel.map(({ stage, quotes }) => [
        funnelStages[stage],
        quotes,
        inPercent(shareOf(quotes, requested)),
      ])}
      empty={requested === 0 && 'No quote was requested in this period.'}
    >
      <Ranking
        roomy
        ranks={funnel.map(({ stage, quotes }) => ({
          key: stage,
          label: funnelStages[stage],
          value: quotes,
          text: shown(quotes),
          detail: percent(shareOf(quotes, requested)),
        }))}
      />
    </Figure>
  );
}

function Outcomes({ months, total }: DealStats) {
  return (
    <Figure
      title="Won and lost"
      note="Offers by the month in which they were signed, or closed without a deal."
      headers={['Month', 'Won', 'Lost', 'Win rate (%)']}
      rows={months.map(({ month, won, lost, winRate }) => [month, won, lost, inPercent(winRate)])}
      empty={total.winRate === null && 'No offer was decided in this period.'}
    >
      <MonthBars
        label="Offers won and lost by month"
        months={months}
        series={[
          { label: 'Won', fill: 'green.solid', value: ({ won }) => won },
          { label: 'Lost', fill: 'grey.emphasized', value: ({ lost }) => lost },
        ]}
      />
    </Figure>
  );
}

function TimeToQuote({ months, total }: DealStats) {
  return (
    <Figure
      title="Time to quote"
      note="Median days from a request to its first answer, by the month of the request."
      headers={['Month', 'Requests', 'Median days to quote']}
      rows={months.map(({ month, requested, daysToQuote }) => [month, requested, rounded(daysToQuote)])}
      empty={total.daysToQuote === null && 'No request of this period has been answered.'}
    >
      <MonthBars
        label="Median days to quote by month"
        months={months}
        series={[{ label: 'Days', fill: 'cyan.solid', value: ({ daysToQuote }) => daysToQuote }]}
      />
    </Figure>
  );
}

/** Each currency has its own chart: they are never added up. */
function Value({ months, currency }: Pick<DealStats, 'months'> & { currency: string }) {
  return (
    <Figure
      title={`Value won in ${currency}`}
      note="Prices by the month of signature."
      headers={['Month', `Value (${currency})`]}
      rows={months.map(({ month, value }) => [month, value[currency] ?? 0])}
      format={(amount) => formatAmount(amount, '')}
      empty={false}
    >
      <MonthBars
        label={`Value won in ${currency} by month`}
        months={months}
        series={[{ label: currency, fill: 'accent.solid', value: ({ value }) => value[currency] ?? 0 }]}
        format={(amount) => formatAmount(amount, '')}
      />
    </Figure>
  );
}

function Deals(stats: DealStats) {
  const { requested, won, lost, winRate, daysToQuote, value } = stats.total;
  const monthsWith = (currency: string) => stats.months.filter((month) => currency in month.value).length;
  const currencies = Object.keys(value).sort((a, b) => monthsWith(b) - monthsWith(a) || a.localeCompare(b));
  const [main = shown(null), ...others] = currencies.map((currency) =>
    formatAmount(value[currency] ?? 0, currency),
  );
  return (
    <>
      <Headlines
        figures={[
          { label: 'Requests', value: shown(requested) },
          { label: 'Win rate', value: percent(winRate), detail: `${shown(won)} won, ${shown(lost)} lost` },
          { label: 'Value won', value: main, detail: others.map((other) => `and ${other}`).join(' ') },
          {
            label: 'Time to quote',
            value: daysToQuote === null ? shown(null) : countOf(rounded(daysToQuote) ?? 0, 'day'),
            detail: 'Median',
          },
        ]}
      />
      <Pair>
        <Funnel {...stats} />
        <Outcomes {...stats} />
        {currencies.map((currency) => (
          <Value key={currency} months={stats.months} currency={currency} />
        ))}
        <TimeToQuote {...stats} />
      </Pair>
    </>
  );
}

export function DealsTab() {
  const query = useApi(statsApi.deals, { query: usePeriod() }, fresh);
  return <Loaded query={query}>{(stats) => <Deals {...stats} />}</Loaded>;
}
