import { Box, chakra, Flex, Link, Span } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { TraceStep } from '#shared/domain/pocs/poc.ts';
import { baseName, splitFile } from '#shared/domain/sources/location.ts';
import { paths } from '#web/components/navigation/paths.ts';

interface Node extends TraceStep {
  inner: Node[];
}

function treeOf(steps: readonly TraceStep[]): Node[] {
  const roots: Node[] = [];
  const open: Node[] = [];
  for (const step of steps) {
    const node = { ...step, inner: [] };
    open.length = Math.min(open.length, step.depth);
    (open.at(-1)?.inner ?? roots).push(node);
    open.push(node);
  }
  return roots;
}

const colors = { call: 'fg', event: 'cyan.fg', return: 'fg.muted', revert: 'red.fg' };

const Toggle = chakra('button', {
  base: {
    flexShrink: 0,
    boxSize: '6',
    display: 'grid',
    placeItems: 'center',
    color: 'fg.subtle',
    cursor: 'pointer',
    '&[aria-expanded=true] > svg': { rotate: '90deg' },
  },
});

const reverts = ({ inner }: Node) => inner.at(-1)?.kind === 'revert';

/** A test starts open, and so does the way down to a revert. The set-up is rarely of interest. */
function Step({ pid, node }: { pid: string; node: Node }) {
  const { depth, kind, text, at, inner } = node;
  const [open, setOpen] = useState(reverts(node) || (depth === 0 && !text.endsWith('::setUp()')));
  return (
    <li>
      <Flex align="start" gap="0.5" pe="2" borderRadius="l1" _hover={{ bg: 'bg.muted' }}>
        {inner.length > 0 ? (
          <Toggle type="button" aria-label={text} aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRight />
          </Toggle>
        ) : (
          <Box boxSize="6" flexShrink="0" />
        )}
        <Span
          flex="1"
          minW="0"
          py="1"
          overflowWrap="anywhere"
          color={colors[reverts(node) ? 'revert' : kind]}
        >
          {kind === 'return' || kind === 'revert' ? `← ${text}` : text}
        </Span>
        {at && (
          // In a tab of its own, since an editor may be open beside the trace.
          <Link
            href={paths.location(pid, { file: at.file, start: at, end: at })}
            target="_blank"
            flexShrink="0"
            py="1"
            ps="2"
            fontFamily="body"
          >
            {baseName(splitFile(at.file).path)}:{at.line}
          </Link>
        )}
      </Flex>
      {open && inner.length > 0 && <Steps pid={pid} nodes={inner} ms="3" borderStartWidth="1px" />}
    </li>
  );
}

function Steps({
  pid,
  nodes,
  ...rest
}: {
  pid: string;
  nodes: Node[];
  ms?: string;
  borderStartWidth?: string;
}) {
  return (
    <Box as="ul" {...rest}>
      {nodes.map((node, index) => (
        <Step key={index} pid={pid} node={node} />
      ))}
    </Box>
  );
}

/** Forge's call trace as a tree that folds. A call links to the function that it ran. */
export function CallTrace({ pid, trace }: { pid: string; trace: readonly TraceStep[] }) {
  return (
    <Box fontFamily="mono" textStyle="xs" ms="-1.5">
      <Steps pid={pid} nodes={treeOf(trace)} />
    </Box>
  );
}
