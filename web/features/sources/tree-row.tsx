import { chakra, Span } from '@chakra-ui/react';
import {
  ChevronDown,
  ChevronRight,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleSlash,
  Eye,
  File,
  FileCode,
  ShieldCheck,
} from 'lucide-react';
import type { CSSProperties } from 'react';
import { countOf } from '#shared/domain/common/format.ts';
import { type Finding, findingStatuses, lowestStatus } from '#shared/domain/findings/finding.ts';
import { bySeverity } from '#web/components/findings/severity-order.ts';
import type { TreeNode } from '#web/components/sources/tree.ts';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';

const statusIcons = {
  pending: CircleDashed,
  declined: CircleSlash,
  acknowledged: Circle,
  'partially-resolved': CircleDot,
  mitigated: ShieldCheck,
  resolved: CircleCheck,
};

/** How many findings a file has, in the colour of the worst, with the sign of their lowest status. */
function FindingsTag({ findings }: { findings: Finding[] }) {
  const status = lowestStatus(findings);
  if (!status) return null;
  const Icon = statusIcons[status];
  const label = `${countOf(findings.length, 'finding')}, ${findingStatuses[status].label}`;
  return (
    <Tag
      role="img"
      aria-label={label}
      title={label}
      size="xs"
      fontSize="2xs"
      color={findings.toSorted(bySeverity)[0]?.severity ?? undefined}
      _icon={{ boxSize: '2.5', strokeWidth: 2.5 }}
    >
      <Icon />
      {findings.length}
    </Tag>
  );
}

function ReadSign({ percent }: { percent: number }) {
  const label = percent === 100 ? 'Read' : `${percent}% read`;
  return (
    <Count
      role="img"
      aria-label={label}
      title={label}
      color="green.fg"
      fontSize="2xs"
      _icon={{ boxSize: '3.5' }}
    >
      {percent === 100 ? <Eye /> : `${percent}%`}
    </Count>
  );
}

const Row = chakra('div', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '1.5',
    pe: '3',
    cursor: 'pointer',
    userSelect: 'none',
    '& > svg': { color: 'fg.subtle', boxSize: '3.5' },
    _hover: { bg: 'bg.muted' },
    _selected: { bg: 'accent.subtle!' },
    '&:is([role=tree]:focus-visible [data-cursor])': {
      outline: '2px solid {colors.accent.focusRing}',
      outlineOffset: '-2px',
    },
  },
});

interface TreeRowProps {
  id: string;
  node: TreeNode;
  /** How much of the file the user has read, as a percentage. */
  read: number | undefined;
  open: boolean;
  selected: boolean;
  /** Whether the arrow keys are on this row. */
  cursor: boolean;
  style: CSSProperties;
  onActivate: () => void;
  /** Absent for someone who can't change the scope. */
  onToggleScope?: () => void;
}

export function TreeRow({
  id,
  node,
  read,
  open,
  selected,
  cursor,
  style,
  onActivate,
  onToggleScope,
}: TreeRowProps) {
  const { name, path, level, children, scope, findings } = node;
  const inScope = scope.filter((file) => file.selected).length;
  const folderIcon = open ? ChevronDown : ChevronRight;
  const fileIcon = scope.length > 0 ? FileCode : File;
  const Icon = children ? folderIcon : fileIcon;
  return (
    <Row
      id={id}
      role="treeitem"
      aria-level={level}
      aria-expanded={children && open}
      aria-selected={selected}
      data-cursor={cursor || undefined}
      style={{ ...style, paddingInlineStart: 6 + level * 12 }}
      onClick={onActivate}
    >
      <Icon />
      <Span flex="1" truncate title={path} color={inScope > 0 || selected ? 'fg' : 'fg.muted'}>
        {name}
      </Span>
      {read !== undefined && <ReadSign percent={read} />}
      {children ? (
        !open && findings.size > 0 && <Count pe="1">{findings.size}</Count>
      ) : (
        <FindingsTag findings={[...findings]} />
      )}
      <CheckBox
        tabIndex={-1}
        aria-label={`${name} in scope`}
        title={inScope > 0 ? 'In scope' : 'Out of scope'}
        visibility={scope.length > 0 ? undefined : 'hidden'}
        checked={inScope > 0 && inScope === scope.length}
        mixed={inScope > 0 && inScope < scope.length}
        disabled={!onToggleScope}
        onClick={(event) => event.stopPropagation()}
        onChange={onToggleScope}
      />
    </Row>
  );
}
