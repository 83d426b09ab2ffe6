import { useNavigate } from 'react-router';
import { paths } from '#web/components/navigation/paths.ts';
import { CreateDialog } from '#web/features/projects/create-dialog.tsx';
import ProjectsPage from './projects.tsx';

/** The create form at an address of its own, for links from other screens. */
export default function NewProjectPage() {
  const navigate = useNavigate();
  return (
    <>
      <ProjectsPage />
      <CreateDialog variety="project" onClose={() => navigate(paths.projects, { replace: true })} />
    </>
  );
}
