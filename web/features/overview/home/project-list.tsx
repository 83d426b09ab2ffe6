import { Flex, Span } from '@chakra-ui/react';
import { Link } from 'react-router';
import type { ProjectBrief } from '#shared/contracts/overview.ts';
import { incidentStages } from '#shared/domain/projects/incident.ts';
import { optionLabel } from '#shared/domain/projects/project-options.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Due } from '#web/components/projects/due.tsx';
import { ProjectStatusTag } from '#web/components/projects/status-tag.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { today } from '#web/ui/today.ts';
import { projectDeadline } from './deadlines.ts';
import { Row } from './rows.tsx';

function ProjectRow({ project }: { project: ProjectBrief }) {
  const { pid, name, type, client, status, stage } = project;
  const deadline = projectDeadline(project, today());
  return (
    <Row asChild flexDirection="column" alignItems="stretch" gap="1" py="2.5">
      <Link to={paths.project(pid)}>
        <Flex align="center" gap="3">
          <Span flex="1" fontWeight="medium" truncate title={name}>
            {name}
          </Span>
          {stage ? (
            <Tag color="purple">{incidentStages[stage].label}</Tag>
          ) : (
            <ProjectStatusTag status={status} />
          )}
        </Flex>
        <Flex gap="3">
          <Span flex="1" textStyle="xs" color="fg.muted" truncate>
            {[optionLabel(type), client].filter(Boolean).join(' · ')}
          </Span>
          {deadline && <Due deadline={deadline} />}
        </Flex>
      </Link>
    </Row>
  );
}

export function ProjectList({ title, projects }: { title: string; projects: ProjectBrief[] }) {
  if (projects.length === 0) return null;
  return (
    <Section title={title}>
      <Panel divideY="1px" divideColor="border.muted">
        {projects.map((project) => (
          <ProjectRow key={project.pid} project={project} />
        ))}
      </Panel>
    </Section>
  );
}
