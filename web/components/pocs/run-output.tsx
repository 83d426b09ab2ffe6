import { chakra } from '@chakra-ui/react';
import type { PocResult } from '#shared/domain/pocs/poc.ts';
import { Section } from '#web/ui/page.tsx';
import { CallTrace } from './call-trace.tsx';

/** What a program printed. */
export const Printed = chakra('pre', {
  base: { fontFamily: 'mono', textStyle: 'xs', whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
});

/** The logs and the call trace of one run of a proof. */
export function RunOutput({ pid, result: { logs, trace } }: { pid: string; result: PocResult }) {
  return (
    <>
      {logs.length > 0 && (
        <Section title="Logs" gap="1">
          <Printed>{logs.join('\n')}</Printed>
        </Section>
      )}
      {trace.length > 0 && (
        <Section title="Call trace" gap="1">
          <CallTrace pid={pid} trace={trace} />
        </Section>
      )}
    </>
  );
}
