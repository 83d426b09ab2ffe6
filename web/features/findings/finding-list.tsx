import { Box, Span } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import { type CSSProperties, type DragEvent, memo, useState } from 'react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { Present } from '#web/components/live/presence.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { ListRow } from '#web/ui/list-row.ts';
import { RowList } from '#web/ui/row-list.tsx';
import { FindingLine } from './finding-line.tsx';
import { placeOf } from './place.ts';
import type { Selection } from './selection.ts';
import { StageTag } from './stage-tag.tsx';

interface SummaryProps {
  finding: Finding;
  showsStage: boolean;
  hasDuplicate: boolean;
}

const Summary = memo(({ finding, showsStage, hasDuplicate }: SummaryProps) => (
  <FindingLine finding={finding} facts={[finding.id, placeOf(finding)]}>
    <Present subject={finding.fid} />
    {hasDuplicate && (
      <Span role="img" aria-label="Likely duplicate" title="Likely duplicate" color="gold.fg">
        <Copy style={{ width: 13, height: 13 }} />
      </Span>
    )}
    {showsStage ? (
      <StageTag finding={finding} />
    ) : (
      <Span color="fg.subtle">
        {finding.inScope || finding.locations.length === 0 ? finding.origin.toolId : 'Out of scope'}
      </Span>
    )}
  </FindingLine>
));

interface TickBoxProps {
  finding: Finding;
  checked: boolean;
  tabIndex?: number;
  /** With `range`, the rows since the last tick are meant too. */
  onTick: (finding: Finding, range: boolean) => void;
}

const TickBox = memo(({ finding, checked, tabIndex, onTick }: TickBoxProps) => (
  <Box as="label">
    <CheckBox
      display="block"
      aria-label={`Select ${finding.title}`}
      checked={checked}
      tabIndex={tabIndex}
      readOnly
      onClick={(event) => onTick(finding, event.shiftKey)}
    />
  </Box>
));

/** Gives the props that let a row be dragged, with a line where it would land. */
function useDragging({ rows, order }: Selection) {
  const [drag, setDrag] = useState<{ finding: Finding; over?: number }>();
  return (finding: Finding, index: number, style?: CSSProperties) => {
    const direction = drag?.over === index ? Math.sign(rows.indexOf(drag.finding) - index) : 0;
    const boxShadow = `inset 0 ${2 * direction}px var(--chakra-colors-accent-focus-ring)`;
    return {
      draggable: true,
      style: direction ? { ...style, boxShadow } : style,
      onDragStart: () => setDrag({ finding }),
      onDragEnd: () => setDrag(undefined),
      onDragOver(event: DragEvent) {
        if (!drag) return;
        event.preventDefault();
        if (drag.over !== index) setDrag({ ...drag, over: index });
      },
      onDrop() {
        if (drag && drag.finding !== finding) order.move(drag.finding, finding);
        setDrag(undefined);
      },
    };
  };
}

interface FindingListProps {
  selection: Selection;
  /** The fids ticked for a bulk action. */
  ticked: ReadonlySet<string>;
  /** Absent for someone who can't triage. */
  onTick?: TickBoxProps['onTick'];
  sortable: boolean;
}

export function FindingList({ selection, ticked, onTick, sortable }: FindingListProps) {
  const { rows, at, view, open, duplicatesOf } = selection;
  const dragging = useDragging(selection);
  const showsStage = view === 'report' || view === 'all';
  return (
    <RowList label="Findings" items={rows} at={at} onOpen={open}>
      {(finding, { row, button }, index) => (
        <ListRow key={finding.fid} {...row} {...(sortable && dragging(finding, index, row.style))}>
          {onTick && (
            <TickBox
              finding={finding}
              checked={ticked.has(finding.fid)}
              tabIndex={button.tabIndex}
              onTick={onTick}
            />
          )}
          <button type="button" {...button}>
            <Summary
              finding={finding}
              showsStage={showsStage}
              hasDuplicate={duplicatesOf(finding).length > 0}
            />
          </button>
        </ListRow>
      )}
    </RowList>
  );
}
