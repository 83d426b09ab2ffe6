import { Box, Text } from '@chakra-ui/react';
import { type Finding, findingLabels } from '#shared/domain/findings/finding.ts';
import { sourceForProof } from '#shared/domain/pocs/poc.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { Highlighted } from '#web/ui/code/highlighted.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { useRunProof, useSaveProof } from './queries.ts';
import { Runs } from './runs.tsx';

const REMOVAL = {
  title: 'Remove this proof?',
  message: "Its results go with it. The finding's history keeps the code.",
  action: 'Remove',
  danger: true,
};

/** A finding's runnable proof, with what it did on each commit. */
export function ProofSection({ finding, onEdit }: { finding: Finding; onEdit: () => void }) {
  const { poc, locations } = finding;
  const { sources, type } = useProject();
  const source = sourceForProof(finding, sources);
  const mayAuthor = useMay('author');
  const { saveNow } = useSaveProof(finding);
  const run = useRunProof(finding);
  const maySuit = source && (locations.some(({ file }) => file.endsWith('.sol')) || locations.length === 0);
  if (!poc && !(mayAuthor && maySuit && type !== 'pentest')) return null;

  const actions = mayAuthor && (
    <>
      {poc && (
        <Button
          size="xs"
          variant="ghost"
          onClick={async () => (await confirm(REMOVAL)) && saveNow(finding, { poc: '' })}
        >
          Remove proof
        </Button>
      )}
      <Button size="xs" onClick={onEdit}>
        {poc ? 'Open proof' : 'Write a proof'}
      </Button>
      {poc && source && (
        <Button size="xs" loading={run.isPending} onClick={() => run.mutate(source)}>
          Run proof
        </Button>
      )}
    </>
  );
  return (
    <Section title={findingLabels.poc} actions={actions}>
      {poc ? (
        <>
          <Runs finding={finding} />
          <Panel bg="bg.subtle">
            <Box as="pre" tabIndex={0} maxH="80" overflow="auto" p="3" fontFamily="mono" textStyle="xs">
              <Highlighted code={poc} language="sol" />
            </Box>
          </Panel>
        </>
      ) : (
        <Text color="fg.muted">A Foundry test that shows the flaw, and runs again on every fix.</Text>
      )}
    </Section>
  );
}
