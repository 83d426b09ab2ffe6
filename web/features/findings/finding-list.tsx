import { Box, Flex, Span } from '@chakra-ui/react';
import { memo } from 'react';
import type { Finding } from '#shared/domain/finding.ts';
import { baseName } from '#shared/domain/location.ts';
import { CheckBox } from '#web/ui/check-box.tsx';
import { FindingTitle } from '#web/ui/finding-title.tsx';
import { LIST_ROW_HEIGHT, ListRow } from '#web/ui/list-row.ts';
import { SeverityTag } from '#web/ui/tag.tsx';
import { VirtualList } from '#web/ui/virtual-list.tsx';
import type { Selection } from './selection.ts';
import { StageTag } from './stage-tag.tsx';

function placeOf({ locations, pentestLocations }: Finding) {
  const [first] = locations;
  const place = first ? `${baseName(first.file)}:${first.start.line}` : pentestLocations[0]?.target;
  const more = locations.length + pentestLocations.length - 1;
  return more > 0 ? `${place} +${more}` : place;
}

const Summary = memo(({ finding, showsStage }: { finding: Finding; showsStage: boolean }) => (
  <>
    <Span display="block" truncate fontWeight="medium" title={finding.title}>
      <FindingTitle>{finding.title}</FindingTitle>
    </Span>
    <Flex as="span" align="center" gap="2" mt="1" textStyle="xs" color="fg.muted">
      <SeverityTag severity={finding.severity} />
      <Span flex="1" truncate>
        {[finding.id, placeOf(finding)].filter(Boolean).join(' · ')}
      </Span>
      {showsStage ? (
        <StageTag finding={finding} />
      ) : (
        <Span color="fg.subtle">
          {finding.inScope || finding.locations.length === 0 ? finding.origin.toolId : 'Out of scope'}
        </Span>
      )}
    </Flex>
  </>
));

interface FindingListProps {
  selection: Selection;
  /** The fids ticked for a bulk action. */
  ticked: ReadonlySet<string>;
  /** Absent for someone who can't triage. With `range`, the rows since the last tick are meant too. */
  onTick?: (finding: Finding, range: boolean) => void;
}

export function FindingList({ selection: { rows, at, view, open }, ticked, onTick }: FindingListProps) {
  const showsStage = view === 'report' || view === 'all';
  return (
    <VirtualList role="list" aria-label="Findings" items={rows} rowHeight={LIST_ROW_HEIGHT} current={at}>
      {(finding, style, index) => (
        <ListRow key={finding.fid} aria-posinset={index + 1} aria-setsize={rows.length} style={style}>
          {onTick && (
            <Box as="label">
              <CheckBox
                display="block"
                aria-label={`Select ${finding.title}`}
                checked={ticked.has(finding.fid)}
                readOnly
                onClick={(event) => onTick(finding, event.shiftKey)}
              />
            </Box>
          )}
          <button
            type="button"
            aria-current={index === at}
            tabIndex={index === Math.max(at, 0) ? 0 : -1}
            onClick={() => open(finding)}
          >
            <Summary finding={finding} showsStage={showsStage} />
          </button>
        </ListRow>
      )}
    </VirtualList>
  );
}
