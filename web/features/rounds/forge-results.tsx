import { Flex, Link, Span, Stack, Text } from '@chakra-ui/react';
import { useState } from 'react';
import { Link as RouterLink } from 'react-router';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { hasLiveProof, POC_CHECK, pocHistory } from '#shared/domain/pocs/poc.ts';
import { testsLost, testTally } from '#shared/domain/pocs/suite.ts';
import type { Round } from '#shared/domain/rounds/round.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { knownSource, rootOf } from '#shared/domain/sources/source.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';
import { useSuiteResults, useSuiteRuns, useTaskList } from '#web/api/task-list.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Printed } from '#web/components/pocs/run-output.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';

const rootAt = (sid: string) => rootOf(knownSource(sid));

/** What a finding's proof did on a round's new source. */
export const proofIn = ({ to }: Round, { pocRuns }: Finding) =>
  pocHistory(pocRuns).find(({ sid }) => sid === rootAt(to));

export function ProofLine({ round, finding }: { round: Round; finding: Finding }) {
  const run = proofIn(round, finding);
  const task = useTaskList(POC_CHECK).find(({ sources }) =>
    sources.some((one) => rootOf(one) === rootAt(round.to)),
  );
  if (!hasLiveProof(finding)) return null;
  const waiting = task && !isFinished(task) ? 'Running' : task?.error ? "Can't tell" : 'Not run on this code';
  const reason = run ? run.reason : task?.error;
  return (
    <Stack gap="1">
      <Flex align="center" gap="2">
        <Tag color={run?.color ?? (reason ? 'gold' : 'grey')}>{run?.verdict ?? waiting}</Tag>
        <Link asChild>
          <RouterLink to={paths.checks(round.pid, { tid: run?.tid ?? task?.tid })}>
            Proof of concept
          </RouterLink>
        </Link>
      </Flex>
      {reason && (
        <Printed color="fg.muted" lineClamp="6">
          {reason}
        </Printed>
      )}
    </Stack>
  );
}

const losses = {
  broken: { label: 'Broken', color: 'red' },
  skipped: { label: 'No longer runs', color: 'gold' },
  removed: { label: 'Removed', color: 'gold' },
};

function useSuiteOn(sid: string) {
  const root = rootAt(sid);
  const runs = useSuiteRuns(root);
  const task = runs.find(({ status }) => status === 'STOPPED') ?? runs[0];
  const tests = useSuiteResults(task, 'tests')?.filter(({ file }) => splitFile(file).root === root);
  const unbuilt = useSuiteResults(task, 'warnings')?.flatMap(({ file }) =>
    file ? splitFile(file).path : [],
  );
  return { task, tests: unbuilt && tests, unbuilt: unbuilt ?? [] };
}

const silenceOf = (task: Task | undefined, where: string) =>
  task?.status === 'FAILED' || !task
    ? `They did not run on the ${where} code, so nothing can be compared.`
    : 'Running';

/** What the fix did to the client's own tests. */
export function SuiteBar({ round }: { round: Round }) {
  const [before, after] = [useSuiteOn(round.from), useSuiteOn(round.to)];
  const [isOpen, setOpen] = useState(false);
  if (!after.task) return null;
  const lost = before.tests && after.tests && testsLost(before.tests, after.tests, after.unbuilt);
  const counts = Object.entries(losses).flatMap(([change, { label }]) => {
    const count = lost?.filter((test) => test.change === change).length;
    return count ? `${count} ${label.toLowerCase()}` : [];
  });
  const silence = after.tests ? silenceOf(before.task, 'earlier') : silenceOf(after.task, 'new');
  return (
    <Toolbar role="group" aria-label="The client's tests" bg="bg.subtle">
      <Link asChild fontWeight="medium">
        <RouterLink to={paths.checks(round.pid, { tid: after.task.tid })}>The client's tests</RouterLink>
      </Link>
      <Text color="fg.muted" truncate>
        {after.tests && `${testTally(after.tests)}. `}
        {lost ? counts.length === 0 && 'The fix broke and removed none.' : silence}
      </Text>
      {counts.length > 0 && (
        <Button size="xs" colorPalette="red" variant="subtle" onClick={() => setOpen(true)}>
          {counts.join(', ')}
        </Button>
      )}
      {isOpen && (
        <Dialog size="lg" title="Tests that the fix broke or removed" onClose={() => setOpen(false)}>
          <DialogBody>
            <Stack as="ul" gap="3">
              {lost?.map(({ file, contract, name, change, reason }) => (
                <Stack as="li" key={`${file}:${contract}.${name}`} gap="1">
                  <Flex align="center" gap="2" wrap="wrap">
                    <Tag color={losses[change].color}>{losses[change].label}</Tag>
                    <Span fontWeight="medium" overflowWrap="anywhere">
                      {contract}.{name}
                    </Span>
                    <Span textStyle="xs" color="fg.muted">
                      {splitFile(file).path}
                    </Span>
                  </Flex>
                  {reason && <Printed color="fg.muted">{reason}</Printed>}
                </Stack>
              ))}
            </Stack>
          </DialogBody>
        </Dialog>
      )}
    </Toolbar>
  );
}
