import type { PortalFinding } from '#shared/domain/portal/portal.ts';
import { baseName } from '#shared/domain/sources/location.ts';
import { pocFileName, pocHistory } from './poc.ts';

/** Matches every proof's file, and hardly any of the client's own. */
export const PROOF_FILES = `**/${pocFileName('[0-9]*')}`;

const FOR_REPOSITORY = 'for-your-repository';

/** A Foundry project with some proofs, and the audited code that they need. */
export interface ProofFolder {
  name: string;
  files: Map<string, string>;
  /** What stands in for the client's libraries. */
  notes: string[];
}

const howToRun = ({ name, notes }: ProofFolder) =>
  [
    `The folder \`${name}\` holds proofs with the audited code that they need. Run \`forge test -vvv\` in it.`,
    ...notes,
  ].join(' ');

/** The folders, the published proofs by their paths in the client's repository, and a page that tells how to run them. */
export function pocBundle(
  findings: readonly PortalFinding[],
  folders: ProofFolder[],
): Record<string, string> {
  const audited = folders.flatMap(({ name, files }) =>
    [...files].map(([path, text]) => [`${name}/${path}`, text] as const),
  );
  const proofs = [...new Map(findings.map((finding) => [finding.fid, finding])).values()].flatMap(
    ({ fid, id, title, poc, pocRuns }) => {
      const history = pocHistory(pocRuns);
      const path = history.findLast((run) => run.path.includes('/'))?.path ?? `test/${pocFileName(fid)}`;
      const results = history.map(({ label }) => label).join('. ') || 'Not run';
      const isInFolder = audited.some(([name]) => baseName(name) === pocFileName(fid));
      const line = `- \`${path}\`: ${[id, title].filter(Boolean).join(' ')}. ${results}.`;
      return poc
        ? { path, poc, line: isInFolder ? line : `${line} It is only in \`${FOR_REPOSITORY}\`.` }
        : [];
    },
  );
  const guide = `${['# Proofs of concept', ...folders.map(howToRun)].join('\n\n')}

To try a fix, copy what is in \`${FOR_REPOSITORY}\` to the top of your repository. Then run this in the folder that
holds \`foundry.toml\`:

\`\`\`sh
forge test --match-path '${PROOF_FILES}' -vvv
\`\`\`

A proof passes while its flaw is there, so it should fail once you have fixed it. If it no longer compiles, or its
\`setUp()\` fails, that says nothing of the flaw. Tests that it inherits from yours run too, and don't count.

${proofs.map(({ line }) => line).join('\n')}
`;
  return Object.fromEntries([
    ['PROOFS.md', guide],
    ...audited,
    ...proofs.map(({ path, poc }) => [`${FOR_REPOSITORY}/${path}`, poc]),
  ]);
}
