import { FindingsScreen } from '#web/features/findings/findings-screen.tsx';
import { useFindings } from '#web/features/findings/queries.ts';
import { ExportMenu } from '#web/features/import/export-menu.tsx';
import { ImportButton } from '#web/features/import/import-dialog.tsx';
import { Loaded } from '#web/ui/states.tsx';

export default function ProjectFindingsPage() {
  return (
    <Loaded query={useFindings()}>
      {(findings) => (
        <FindingsScreen
          findings={findings}
          actions={
            <>
              <ImportButton />
              <ExportMenu />
            </>
          }
        />
      )}
    </Loaded>
  );
}
