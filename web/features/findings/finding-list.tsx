import { Box, chakra, Flex, Span } from '@chakra-ui/react';
import type { Finding } from '#shared/domain/finding.ts';
import { baseName } from '#shared/domain/location.ts';
import { CheckBox } from '#web/ui/check-box.tsx';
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

const Row = chakra('div', {
  base: {
    display: 'flex',
    borderBottomWidth: '1px',
    borderColor: 'border.muted',
    _hover: { bg: 'bg.subtle' },
    '&:has([aria-current=true])': { bg: 'accent.subtle', boxShadow: 'inset 2px 0 {colors.accent.focusRing}' },
    '& > label': { ps: '5', pe: '2.5', pt: '3', cursor: 'pointer' },
    '& > button': {
      flex: '1',
      minW: '0',
      pe: '3',
      textAlign: 'start',
      cursor: 'pointer',
      _first: { ps: '5' },
    },
  },
});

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
    <VirtualList role="list" aria-label="Findings" items={rows} rowHeight={60} current={at}>
      {(finding, style, index) => (
        <Row
          key={finding.fid}
          role="listitem"
          aria-posinset={index + 1}
          aria-setsize={rows.length}
          style={style}
        >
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
            <Span display="block" truncate fontWeight="medium" title={finding.title}>
              {finding.title}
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
          </button>
        </Row>
      )}
    </VirtualList>
  );
}
