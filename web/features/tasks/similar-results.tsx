import { chakra, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { SearchCheck } from 'lucide-react';
import { useState } from 'react';
import { countOf } from '#shared/domain/common/format.ts';
import { originLabel, percent, type SimilarProject } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { SideBySide } from '#web/components/sources/side-by-side.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { EmptyState, Notice } from '#web/ui/states.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';
import { NoResults } from './no-results.tsx';
import { useResults } from './results.ts';

const kinds = { library: 'Library', project: 'Project', hacked: 'Hacked' };

const pairsOf = ({ contracts }: SimilarProject) =>
  contracts.flatMap((contract) => contract.functions.map((each) => ({ ...each, contract })));

function Matches({ task, project }: { task: Task; project: SimilarProject }) {
  const pairs = pairsOf(project);
  const [chosen, setChosen] = useState(0);
  const pair = pairs[chosen];
  if (!pair) return <EmptyState icon={SearchCheck} title="Only what it inherits from npm packages matches" />;

  const isImport = project.pid === task.pid;
  const { root: source, path } = splitFile(pair.file);
  const { contract, match } = pair;
  const options = pairs.map(({ name, match, similarity, flaw }, index) => ({
    value: String(index),
    label: isImport
      ? name
      : `${flaw ? 'Flaw: ' : ''}${name}${match ? ` ↔ ${match.name}` : ''} · ${percent(similarity)}`,
  }));
  const owner = project.pid ? { pid: project.pid } : undefined;
  return (
    <Stack flex="1" minH="0" gap="2">
      <Flex align="center" gap="3">
        <Select
          size="xs"
          aria-label="Function"
          flex="1"
          minW="0"
          options={options}
          value={String(chosen)}
          onChange={(value) => setChosen(Number(value))}
        />
        {!isImport && contract.similarity > 0 && (
          <Text truncate maxW="50%" textStyle="xs" color="fg.muted">
            {contract.name} is {percent(contract.similarity)} like {contract.match ?? 'a contract there'}
          </Text>
        )}
      </Flex>
      {pair.flaw && (
        <Notice tone={isImport ? 'info' : 'warning'}>
          {isImport
            ? 'This function is in the index as a flaw. The Relevance Matcher reports it wherever it meets it.'
            : 'This function takes the same steps as the one through which that project was hacked.'}
        </Notice>
      )}
      <SideBySide
        alone={isImport}
        ours={{ ...pair, label: 'This code', source, path, owner: task }}
        theirs={match && { ...match, label: originLabel(project), owner }}
      />
    </Stack>
  );
}

const Card = chakra('button', {
  base: {
    w: '60',
    flexShrink: 0,
    px: '3',
    py: '2',
    borderWidth: '1px',
    borderRadius: 'l3',
    textAlign: 'start',
    cursor: 'pointer',
    _hover: { bg: 'bg.subtle' },
    _pressed: { bg: 'accent.subtle!', borderColor: 'accent.focusRing' },
  },
});

function Summary({ project }: { project: SimilarProject }) {
  const flaws = pairsOf(project).filter(({ flaw }) => flaw).length;
  return (
    <>
      <Flex as="span" gap="2" align="baseline">
        <Span flex="1" truncate fontWeight="medium" title={originLabel(project)}>
          {originLabel(project)}
        </Span>
        {project.similarity > 0 && <Count color="fg">{percent(project.similarity)}</Count>}
      </Flex>
      <Flex as="span" gap="2" mt="1" align="center" textStyle="xs" color="fg.muted">
        <Tag color={project.kind === 'hacked' ? 'red' : 'grey'}>{kinds[project.kind]}</Tag>
        {flaws > 0 ? countOf(flaws, 'flaw') : countOf(project.contracts.length, 'contract')}
      </Flex>
    </>
  );
}

/** The libraries and projects that the code resembles, each with its matching functions side by side. */
export function SimilarResults({ task }: { task: Task }) {
  const [chosen, setChosen] = useState(0);
  return (
    <Loaded query={useResults(task.tid, 'similarProjects')}>
      {(projects) => {
        const open = projects[chosen];
        if (!open)
          return (
            <NoResults
              task={task}
              icon={SearchCheck}
              title="Nothing similar"
              description="No known library, past project or hacked project has bytecode like this."
            />
          );
        return (
          <Stack flex="1" minH="0" gap="2" px="5" pb="3">
            <Flex role="group" aria-label="Similar projects" gap="2" flexShrink="0" overflowX="auto" p="0.5">
              {projects.map((project, index) => (
                <Card
                  key={index}
                  type="button"
                  aria-pressed={index === chosen}
                  onClick={() => setChosen(index)}
                >
                  <Summary project={project} />
                </Card>
              ))}
            </Flex>
            <Matches key={chosen} task={task} project={open} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
