import { posix } from 'node:path';
import { PROOF_FILES } from '#shared/domain/pocs/bundle.ts';
import { type ForgeProject, type Plan, plansFor, withFile } from './plan.ts';
import { entriesWith, folderFor } from './proof.ts';
import { rewrittenFiles } from './stage.ts';

/**
 * A project of its own in which plain `forge test` runs these proofs, given by their file names. It holds only
 * what they import, and lacks any proof whose imports can't be found. `data` are the JSON files that they name.
 */
export async function standaloneProject(client: ForgeProject, proofs: { name: string; code: string }[]) {
  let project = client;
  const entries: string[] = [];
  for (const { name, code } of proofs) {
    const file = posix.join(folderFor(client, code), name);
    project = withFile(project, file, code);
    entries.push(...(await entriesWith(project, file)));
  }
  const { value: plan }: IteratorResult<Plan, undefined> = await plansFor(project, entries).next();
  if (!plan || plan.files.length === 0) return undefined;
  const [solc, ...others] = plan.compilers;
  const settings = { offline: false, match_path: PROOF_FILES, ...(others.length === 0 && { solc }) };
  const files = rewrittenFiles(project, plan);
  const isNamed = (path: string) =>
    [...files.values()].some((code) => code.includes(`${posix.basename(path)}"`));
  const data = project.settings.readsFiles
    ? project.files.filter(
        (path) =>
          path.endsWith('.json') && !posix.relative(project.folder, path).startsWith('../') && isNamed(path),
      )
    : [];
  return {
    files: files.set('foundry.toml', project.settings.toml('rewritten', settings)),
    data,
    notes: plan.notes,
  };
}
