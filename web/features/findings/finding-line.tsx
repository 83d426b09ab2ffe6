import { Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';

interface FindingLineProps {
  finding: Pick<Finding, 'title' | 'severity'>;
  /** Said after the severity. */
  facts: (string | undefined)[];
  /** Ends the second line. */
  children?: ReactNode;
}

/** A finding in two lines, as every list shows it. */
export function FindingLine({ finding: { title, severity }, facts, children }: FindingLineProps) {
  const said = facts.filter(Boolean).join(' · ');
  return (
    <>
      <Span display="block" truncate fontWeight="medium" title={title}>
        <FindingTitle>{title}</FindingTitle>
      </Span>
      <Flex as="span" align="center" gap="2" mt="1" textStyle="xs" fontWeight="normal" color="fg.muted">
        <SeverityTag severity={severity} />
        <Span flex="1" truncate title={said}>
          {said}
        </Span>
        {children}
      </Flex>
    </>
  );
}
