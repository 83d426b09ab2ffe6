import { Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { SearchCheck } from 'lucide-react';
import { useState } from 'react';
import { countOf } from '#shared/domain/format.ts';
import { splitFile } from '#shared/domain/location.ts';
import { originLabel, percent, type SimilarProject } from '#shared/domain/similarity.ts';
import type { Task } from '#shared/domain/task.ts';
import { SideBySide } from '#web/ui/code/side-by-side.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { LIST_ROW_HEIGHT, ListRow } from '#web/ui/list-row.ts';
import { EmptyState, Loaded, Notice } from '#web/ui/states.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';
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
    <Stack flex="1" minW="0" gap="2" p="3">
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

function Row({ project }: { project: SimilarProject }) {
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
            <EmptyState
              icon={SearchCheck}
              title="Nothing similar"
              description="No known library, past project or hacked project has bytecode like this."
            />
          );
        return (
          <Flex flex="1" minH="0" borderTopWidth="1px">
            <Box
              role="list"
              aria-label="Similar projects"
              w="64"
              flexShrink="0"
              overflowY="auto"
              borderEndWidth="1px"
            >
              {projects.map((project, index) => (
                <ListRow key={index} h={`${LIST_ROW_HEIGHT}px`}>
                  <button type="button" aria-current={index === chosen} onClick={() => setChosen(index)}>
                    <Row project={project} />
                  </button>
                </ListRow>
              ))}
            </Box>
            <Matches key={chosen} task={task} project={open} />
          </Flex>
        );
      }}
    </Loaded>
  );
}
