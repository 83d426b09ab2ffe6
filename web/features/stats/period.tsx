import { Span } from '@chakra-ui/react';
import { keepPreviousData } from '@tanstack/react-query';
import { firmApi } from '#shared/contracts/people.ts';
import { monthOf } from '#shared/domain/stats/facts.ts';
import { addMonths, Month, type Period } from '#shared/domain/stats/period.ts';
import { useApi } from '#web/api/queries.ts';
import { Select } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { monthName } from './format.ts';

/** Work anywhere changes a statistic, and the old chart stays until the new period's has come. */
export const fresh = { staleTime: 0, placeholderData: keepPreviousData };

/** The period and unit in the URL, or else the last twelve months of the whole firm. */
export function usePeriod(): Period {
  const [params] = useUrlState();
  const to = Month.safeParse(params.get('to')).data ?? monthOf(Date.now());
  const from = Month.safeParse(params.get('from')).data ?? addMonths(to, -11);
  return { from, to, unit: params.get('unit') || undefined };
}

function presetsAt(now: string) {
  const year = Number(now.slice(0, 4));
  return [
    ...[3, 6, 12, 24].map((count) => ({
      label: `Last ${count} months`,
      from: addMonths(now, 1 - count),
      to: now,
    })),
    { label: 'This year', from: `${year}-01`, to: `${year}-12` },
    { label: 'Last year', from: `${year - 1}-01`, to: `${year - 1}-12` },
  ].map((preset) => ({ ...preset, value: preset.label }));
}

export function PeriodBar() {
  const [, setParams] = useUrlState();
  const { from, to, unit = '' } = usePeriod();
  const units = useApi(firmApi.get, {}).data?.units ?? [];
  const now = monthOf(Date.now());
  const presets = presetsAt(now);
  const preset = presets.find((one) => one.from === from && one.to === to);
  const offered = Array.from({ length: 120 }, (_, index) => addMonths(now, 12 - index));
  const months = [...new Set([...offered, from, to])]
    .sort()
    .reverse()
    .map((value) => ({ value, label: monthName(value) }));
  return (
    <Toolbar flexWrap="wrap">
      <Select
        aria-label="Period"
        size="xs"
        w="36"
        placeholder={preset ? undefined : 'Custom'}
        options={presets}
        value={preset?.value ?? ''}
        onChange={(value) => {
          const chosen = presets.find((one) => one.value === value);
          if (chosen) setParams({ from: chosen.from, to: chosen.to });
        }}
      />
      <Select
        aria-label="From"
        size="xs"
        w="28"
        options={months}
        value={from}
        onChange={(month) => setParams(month > to ? { from: month, to: month } : { from: month, to })}
      />
      <Span color="fg.muted">to</Span>
      <Select
        aria-label="To"
        size="xs"
        w="28"
        options={months}
        value={to}
        onChange={(month) => setParams(month < from ? { from: month, to: month } : { from, to: month })}
      />
      <Select
        aria-label="Unit"
        size="xs"
        w="36"
        ms="auto"
        placeholder="All units"
        options={[...new Set([...units.map(({ name }) => name), unit])]
          .filter(Boolean)
          .map((name) => ({ value: name, label: name }))}
        value={unit}
        onChange={(unit) => setParams({ unit })}
      />
    </Toolbar>
  );
}
