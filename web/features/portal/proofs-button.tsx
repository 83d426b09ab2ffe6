import { Download } from 'lucide-react';
import { pocBundle } from '#shared/domain/pocs/bundle.ts';
import type { PortalFinding } from '#shared/domain/portal/portal.ts';
import { useAction } from '#web/api/mutations.ts';
import { Button } from '#web/ui/button.tsx';
import { saveFile } from '#web/ui/save-file.ts';

async function download(findings: readonly PortalFinding[]): Promise<void> {
  const { strToU8, zipSync } = await import('fflate');
  const files = Object.entries(pocBundle(findings)).map(([path, text]) => [path, strToU8(text)]);
  saveFile('proofs-of-concept.zip', new Blob([zipSync(Object.fromEntries(files))]));
}

/** The published findings' proofs, as files for the client's own repository. */
export function ProofsButton({ findings }: { findings: readonly PortalFinding[] }) {
  const { mutate, isPending } = useAction(download, { failure: 'Download Failed' });
  if (!findings.some(({ poc }) => poc)) return null;
  return (
    <Button size="xs" loading={isPending} onClick={() => mutate(findings)}>
      <Download /> Proofs of concept
    </Button>
  );
}
