import { chakra } from '@chakra-ui/react';
import { statementRuns } from '#shared/domain/proofs/autotest.ts';

const Name = chakra('code', { base: { fontFamily: 'mono', fontSize: '0.92em' } });

export const Statement = ({ text }: { text: string }) =>
  statementRuns(text).map((run, index) => (run.code ? <Name key={index}>{run.text}</Name> : run.text));
