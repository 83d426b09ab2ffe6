import { Badge, type BadgeProps, chakra } from '@chakra-ui/react';
import { type ProjectStatus, projectStatuses } from '#shared/domain/project-status.ts';
import { type QuoteStatus, quoteStatuses } from '#shared/domain/quote-status.ts';
import { type Severity, severities } from '#shared/domain/severity.ts';

/** `color` is one of the specification's tag colours, a severity, or "accent". */
export function Tag({ color = 'grey', ...rest }: Omit<BadgeProps, 'color'> & { color?: string }) {
  const clear = color === 'transparent';
  return (
    <Badge
      colorPalette={clear ? 'grey' : color}
      variant={clear ? 'outline' : 'subtle'}
      flexShrink="0"
      borderRadius="l1"
      {...rest}
    />
  );
}

export function ProjectStatusTag({ status }: { status: ProjectStatus }) {
  const { color, label } = projectStatuses[status];
  return <Tag color={color}>{label}</Tag>;
}

export function QuoteStatusTag({ status }: { status: QuoteStatus }) {
  const { color, label } = quoteStatuses[status];
  return <Tag color={color}>{label}</Tag>;
}

export function SeverityTag({ severity }: { severity: Severity | null }) {
  return <Tag color={severity ?? 'transparent'}>{severity ? severities[severity].label : 'Unrated'}</Tag>;
}

/** A small number beside a label. */
export const Count = chakra('span', {
  base: { color: 'fg.subtle', textStyle: 'xs', fontWeight: 'normal', fontVariantNumeric: 'tabular-nums' },
});
