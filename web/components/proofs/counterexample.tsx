import { Box, chakra, Span, Text } from '@chakra-ui/react';
import { type Counterexample, valueText } from '#shared/domain/proofs/proof.ts';
import { Panel } from '#web/ui/page.tsx';

const Steps = chakra('ol', {
  base: {
    listStyle: 'decimal',
    ps: '9',
    pe: '3',
    py: '2',
    '& li': { py: '0.5' },
    '& li::marker': { color: 'fg.subtle' },
  },
});

export function CounterexampleSteps({ counterexample }: { counterexample: Counterexample }) {
  const { steps, values, replayed } = counterexample;
  return (
    <Panel role="group" aria-label="Counterexample" flexShrink="0" overflowWrap="anywhere">
      <Text px="3" py="1.5" bg="bg.subtle" borderBottomWidth="1px" textStyle="xs" color="fg.muted">
        {replayed ? 'Counterexample, replayed on an EVM' : 'Counterexample, not replayed'}
      </Text>
      <Box fontFamily="mono" textStyle="xs">
        <Steps>
          {steps.map(({ caller, action, outcome }, index) => (
            <li key={index}>
              {caller && <Span color="fg.muted">{caller} calls </Span>}
              {action}
              {outcome && <Box fontWeight="semibold">→ {outcome}</Box>}
            </li>
          ))}
        </Steps>
        {values.length > 0 && (
          <Box as="ul" px="3" py="2" borderTopWidth="1px">
            {values.map((value) => (
              <li key={value.name}>{valueText(value)}</li>
            ))}
          </Box>
        )}
      </Box>
    </Panel>
  );
}
