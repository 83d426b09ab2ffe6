import { Link, Text } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { PRESET_PID } from '#shared/domain/projects/project.ts';
import { useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Section } from '#web/ui/page.tsx';

const tab = (to: string, text: string) => (
  <Link asChild>
    <RouterLink to={to}>{text}</RouterLink>
  </Link>
);

/** Says what a template is for, and leads to the tabs that hold its content. */
export function TemplateUse() {
  const { pid } = useProject();
  const findings = tab(paths.findings(pid), 'standard findings');
  return (
    <Section title="How it is used">
      <Text textStyle="md" color="fg.muted">
        {pid === PRESET_PID ? (
          <>The library holds the firm's {findings}.</>
        ) : (
          <>
            A project that takes this template gets a copy of its {findings}, and its{' '}
            {tab(paths.report(pid), 'report text')} wherever its own is empty. Later edits here don't reach
            that project.
          </>
        )}{' '}
        All staff can read it; reviewers, leads and admins can edit it.
      </Text>
    </Section>
  );
}
