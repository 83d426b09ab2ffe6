import { Center } from '@chakra-ui/react';
import { countOf } from '#shared/domain/common/format.ts';
import { Spinner } from '#web/ui/spinner.tsx';
import { useRunningTasks } from './queries.ts';

/** A spinner for the Checks tab. It sits in the gap after the label, so that no tab moves when it appears. */
export function RunningChecks() {
  const { length } = useRunningTasks();
  if (length === 0) return null;
  const label = `${countOf(length, 'check')} in progress`;
  return (
    <Center
      role="status"
      aria-label={label}
      title={label}
      w="0"
      ms="0.5"
      me="-2"
      color="accent.fg"
      scale="0.75"
    >
      <Spinner size="small" />
    </Center>
  );
}
