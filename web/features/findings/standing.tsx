import { useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Standing } from '#web/ui/standing.tsx';
import { useFindings } from './queries.ts';
import { inView, type ViewName, views } from './views.ts';

const queues = ['triage', 'review'] as const;

export function FindingsStanding() {
  const project = useProject();
  const { data } = useFindings();
  const link = { label: 'Findings', to: paths.findings(project.pid) };
  if (!data) return <Standing {...link} />;
  const count = (name: ViewName) => inView(data, name, project).length;
  const phrase = (name: ViewName) =>
    `${count(name).toLocaleString('en-US')} ${views[name].label.toLowerCase()}`;
  const waiting = queues.filter(count).map(phrase).join(' · ');
  return (
    <Standing
      {...link}
      figure={phrase('report')}
      detail={waiting || 'Nothing to triage or review'}
      waits={waiting !== ''}
    />
  );
}
