import { Flex } from '@chakra-ui/react';
import { useProject } from '#web/api/project.ts';
import { ChecksStanding, CoverageNotice } from '#web/components/tasks/coverage.tsx';
import { Deployments } from '#web/features/deployed/deployments.tsx';
import { useFindings } from '#web/features/findings/queries.ts';
import { FindingsStanding } from '#web/features/findings/standing.tsx';
import { Inventory } from '#web/features/pentests/inventory.tsx';
import { Details } from '#web/features/projects/details.tsx';
import { History } from '#web/features/projects/history.tsx';
import { Flows } from '#web/features/projects/incidents/flows.tsx';
import { IncidentFacts } from '#web/features/projects/incidents/incident-facts.tsx';
import { OnChain } from '#web/features/projects/incidents/on-chain.tsx';
import { StageStepper } from '#web/features/projects/incidents/stage-stepper.tsx';
import { Timeline } from '#web/features/projects/incidents/timeline.tsx';
import { Members } from '#web/features/projects/members.tsx';
import { Notices } from '#web/features/projects/notices.tsx';
import { OverviewLayout } from '#web/features/projects/overview-layout.tsx';
import { Schedule } from '#web/features/projects/schedule.tsx';
import { LinksSection, TextSection } from '#web/features/projects/sections.tsx';
import { SourcesSection } from '#web/features/projects/sources-section.tsx';
import { TemplateUse } from '#web/features/projects/template-use.tsx';
import { Todos } from '#web/features/projects/todos/todos.tsx';
import { ReportStanding } from '#web/features/reports/standing.tsx';
import { IncidentExposure } from '#web/features/similarity/exposure.tsx';
import { CodeStanding } from '#web/features/sources/scope/standing.tsx';

function TemplateOverview() {
  return (
    <OverviewLayout
      facts={
        <>
          <Details />
          <History />
        </>
      }
    >
      <Notices />
      <TemplateUse />
      <TextSection field="description" />
      <TextSection field="notes" />
    </OverviewLayout>
  );
}

const Targets = () => <Inventory findings={useFindings().data} />;

function Progress() {
  const hasCode = useProject().sources.length > 0;
  return (
    <Flex as="section" aria-label="Progress" wrap="wrap" gap="3">
      {hasCode && <CodeStanding />}
      {hasCode && <ChecksStanding />}
      <FindingsStanding />
      <ReportStanding />
      <CoverageNotice w="full" />
    </Flex>
  );
}

export default function ProjectOverviewPage() {
  const { kind, type, sources, functions, deployments } = useProject();
  if (kind === 'template') return <TemplateOverview />;
  const isIncident = type === 'incident';
  // A pentest is asked about code only once it has some.
  const hasCode = type !== 'pentest' || sources.length > 0;
  return (
    <OverviewLayout
      facts={
        <>
          {isIncident && <IncidentFacts />}
          <Members />
          <Schedule />
          <Details />
          <History />
        </>
      }
    >
      <Notices />
      {isIncident ? <StageStepper /> : kind === 'project' && <Progress />}
      <TextSection field="description" />
      {type === 'pentest' && <Targets />}
      {isIncident && (
        <>
          <IncidentExposure />
          <Timeline />
          <OnChain field="transactions" />
          <OnChain field="addresses" />
          <Flows />
        </>
      )}
      <Todos />
      {hasCode && <SourcesSection />}
      {!isIncident && <TextSection field="scope" />}
      {!isIncident && (hasCode || functions) && <TextSection field="functions" />}
      {!isIncident && (hasCode || deployments.length > 0) && (
        <LinksSection field="deployments">
          <Deployments />
        </LinksSection>
      )}
      <TextSection field="recommendation" />
      <LinksSection field="reports" />
      <TextSection field="notes" />
    </OverviewLayout>
  );
}
