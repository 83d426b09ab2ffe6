import { Button, Flex, Span, Stack } from '@chakra-ui/react';
import { useRef, useState } from 'react';
import type { Finding, Triage } from '#shared/domain/finding.ts';
import { severities, severitiesFor } from '#shared/domain/severity.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { CheckBox } from '#web/ui/check-box.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { optionsOf, SearchInput, Select } from '#web/ui/inputs.tsx';
import { FindingList } from './finding-list.tsx';
import type { Selection } from './selection.ts';
import { checkOf } from './views.ts';

function Filters({ findings, selection: { params, narrow } }: Pick<ListPaneProps, 'findings' | 'selection'>) {
  const filters = [
    { name: 'severity', label: 'Severity', options: optionsOf(severities, severitiesFor(useProject().type)) },
    {
      name: 'check',
      label: 'Check',
      options: [...new Set([...findings.map(checkOf), params.get('check') ?? 'manual'])]
        .sort()
        .map((value) => ({ value, label: value })),
    },
    { name: 'scope', label: 'Scope', options: optionsOf({ in: 'In scope', out: 'Out of scope' }) },
  ];
  return filters.map(({ name, label, options }) => (
    <Select
      key={name}
      size="xs"
      aria-label={label}
      placeholder={`Any ${name}`}
      options={options}
      color={params.has(name) ? 'accent.fg' : 'fg.muted'}
      value={params.get(name) ?? ''}
      onChange={(value) => narrow({ [name]: value })}
    />
  ));
}

interface ListPaneProps {
  findings: readonly Finding[];
  selection: Selection;
  /** The rows ticked for a bulk action. */
  ticked: Finding[];
  onTicked: (rows: readonly Finding[]) => void;
  onTriage: (findings: Finding[], status: Triage['status']) => void;
}

/** The list under its search and filters, which give way to bulk actions while rows are ticked. */
export function ListPane({ findings, selection, ticked, onTicked, onTriage }: ListPaneProps) {
  const { rows, current, params, narrow } = selection;
  const mayTriage = useMay('author');
  const search = useRef<HTMLInputElement>(null);
  const [lastTicked, setLastTicked] = useState<string>();
  const fids = new Set(ticked.map(({ fid }) => fid));

  function tick(finding: Finding, range: boolean) {
    const to = rows.indexOf(finding);
    const from = range ? rows.findIndex(({ fid }) => fid === lastTicked) : -1;
    const meant = new Set(from < 0 ? [finding] : rows.slice(Math.min(from, to), Math.max(from, to) + 1));
    onTicked(rows.filter((row) => (meant.has(row) ? !fids.has(finding.fid) : fids.has(row.fid))));
    setLastTicked(finding.fid);
  }

  useHotkeys({
    '/': () => search.current?.focus(),
    s: mayTriage && current && (() => tick(current, false)),
    Escape: ticked.length > 0 && (() => onTicked([])),
  });

  return (
    <Flex
      direction="column"
      w={{ base: '21rem', xl: '23rem', '2xl': '27rem' }}
      flexShrink="0"
      borderEndWidth="1px"
    >
      <Stack gap="1.5" ps="5" pe="3" py="2" borderBottomWidth="1px">
        <Flex align="center" gap="2.5">
          {mayTriage && (
            <CheckBox
              aria-label="Select all"
              checked={ticked.length > 0 && ticked.length === rows.length}
              mixed={ticked.length > 0 && ticked.length < rows.length}
              onChange={() => onTicked(ticked.length > 0 ? [] : rows)}
            />
          )}
          <SearchInput
            ref={search}
            label="Search findings"
            value={params.get('q') ?? ''}
            onChange={(q) => narrow({ q })}
            onEnter={() => search.current?.blur()}
          />
        </Flex>
        <Flex align="center" gap="1.5">
          {ticked.length === 0 ? (
            <Filters findings={findings} selection={selection} />
          ) : (
            <>
              <Span flex="1" fontWeight="medium">
                {ticked.length} selected
              </Span>
              <Button size="xs" onClick={() => onTriage(ticked, 'valid')}>
                Mark valid
              </Button>
              <Button size="xs" onClick={() => onTriage(ticked, 'invalid')}>
                Mark invalid
              </Button>
            </>
          )}
        </Flex>
      </Stack>
      <FindingList selection={selection} ticked={fids} onTick={mayTriage ? tick : undefined} />
    </Flex>
  );
}
