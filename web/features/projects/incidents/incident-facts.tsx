import { Link } from '@chakra-ui/react';
import { useState } from 'react';
import type { Control } from 'react-hook-form';
import { Link as RouterLink } from 'react-router';
import { findingApi } from '#shared/contracts/finding.ts';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import type { Condition } from '#shared/domain/common/filter.ts';
import { projectLabels } from '#shared/domain/projects/project.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { People } from '#web/components/people/people.tsx';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { AskDialog } from '#web/components/projects/ask-dialog.tsx';
import { ProjectField } from '#web/components/projects/project-field.tsx';
import { ProjectLink } from '#web/components/projects/project-link.tsx';
import { Properties, Property } from '#web/components/projects/project-property.tsx';
import { SelectField } from '#web/ui/form/fields.tsx';
import type { Option } from '#web/ui/inputs.tsx';
import { formatLoss } from './loss.ts';
import { LossInput } from './loss-input.tsx';

const labels = projectLabels('incident');

const typeLabels: Record<string, string> = { rug_pull: 'Rug Pull', past_exploit: 'Past Exploit' };

const audits: Condition = [
  'and',
  ['eq', 'kind', 'project'],
  ['ne', 'type', 'incident'],
  ['ne', 'status', 'deleted'],
];

/** A deleted finding stays on offer while it is the choice, so that it can be cleared. */
function FindingChoice({ control, options = [] }: { control: Control<ProjectPatch>; options?: Option[] }) {
  const present = useProject().incidentFid;
  const isGone = present && !options.some(({ value }) => value === present);
  return (
    <SelectField
      control={control}
      name="incidentFid"
      label={labels.incidentFid}
      placeholder="None"
      empty=""
      options={isGone ? [{ value: present, label: 'Unchanged' }, ...options] : options}
    />
  );
}

function MainFinding() {
  const { pid, incidentFid } = useProject();
  const { data } = useApiList(
    findingApi.list,
    { params: { pid }, query: { fields: ['fid', 'title'] } },
    { staleTime: 0 },
  );
  const options = data?.map(({ fid, title }) => ({ value: fid, label: title }));
  const title = options && (options.find(({ value }) => value === incidentFid)?.label ?? 'A deleted finding');
  return (
    <Property
      label={labels.incidentFid}
      edit={{
        fields: ['incidentFid'],
        inputs: (control) => <FindingChoice control={control} options={options} />,
      }}
    >
      {incidentFid && (
        <Link asChild display="inline">
          <RouterLink to={paths.findings(pid, { fid: incidentFid })}>{title}</RouterLink>
        </Link>
      )}
    </Property>
  );
}

export function IncidentFacts() {
  const { loss, relatedPid, consulted = [], incidentTypes = [] } = useProject();
  const mayEdit = useMay('edit');
  const [isAsking, setAsking] = useState(false);
  return (
    <Properties title="Incident">
      <Property
        label={labels.loss}
        edit={{ fields: ['loss'], inputs: (control) => <LossInput control={control} /> }}
      >
        {formatLoss(loss)}
      </Property>
      <MainFinding />
      <Property
        label={labels.relatedPid}
        edit={{
          fields: ['relatedPid'],
          inputs: (control) => (
            <ProjectField
              control={control}
              name="relatedPid"
              label={labels.relatedPid}
              placeholder="Search by name or client"
              among={audits}
              single
            />
          ),
        }}
      >
        {relatedPid && <ProjectLink pid={relatedPid} />}
      </Property>
      {consulted.length > 0 && (
        <Property
          label={labels.consulted}
          edit={{
            fields: ['consulted'],
            inputs: (control) => <PeopleField control={control} name="consulted" label={labels.consulted} />,
          }}
        >
          <People emails={consulted} />
        </Property>
      )}
      {mayEdit && (
        <Property label="Not on it?">
          <Link as="button" onClick={() => setAsking(true)}>
            Ask its lead
          </Link>
          {isAsking && <AskDialog onClose={() => setAsking(false)} />}
        </Property>
      )}
      {incidentTypes.length > 0 && (
        <Property label="Incident Type">
          {incidentTypes.map((type) => typeLabels[type] ?? type).join(', ')}
        </Property>
      )}
    </Properties>
  );
}
