import type { PortalFinding } from '#shared/domain/portal/portal.ts';
import { pocFileName, pocHistory } from './poc.ts';

/** Matches every proof's file, and hardly any of the client's own. */
const PROOF_FILES = `**/${pocFileName('[0-9]*')}`;

/** The published proofs by their paths in the client's repository, where they ran, with a page that tells how to run them. */
export function pocBundle(findings: readonly PortalFinding[]): Record<string, string> {
  const proofs = [...new Map(findings.map((finding) => [finding.fid, finding])).values()].flatMap(
    ({ fid, id, title, poc, pocRuns }) => {
      const history = pocHistory(pocRuns);
      const path = history.findLast((run) => run.path.includes('/'))?.path ?? `test/${pocFileName(fid)}`;
      const results = history.map(({ label }) => label).join('. ') || 'Not run';
      return poc
        ? { path, poc, line: `- \`${path}\`: ${[id, title].filter(Boolean).join(' ')}. ${results}.` }
        : [];
    },
  );
  const guide = `# Proofs of concept

Unpack this archive at the top of your repository. Then run this in the folder that holds \`foundry.toml\`:

\`\`\`sh
forge test --match-path '${PROOF_FILES}' -vvv
\`\`\`

A proof passes while its flaw is there, so it should fail once you have fixed it. If it no longer compiles, or its
\`setUp()\` fails, that says nothing of the flaw. Tests that it inherits from yours run too, and don't count.

${proofs.map(({ line }) => line).join('\n')}
`;
  return { 'PROOFS.md': guide, ...Object.fromEntries(proofs.map(({ path, poc }) => [path, poc])) };
}
