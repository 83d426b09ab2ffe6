import type { Host } from '#functions/integrations/host.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

/* In these records, `repository` is a `repositoryId`. */

const repositoryPartition = (repository: string) => `repository#${hashOf(repository)}`;

interface Permit {
  repository: string;
  email: string;
}

const permitKey =
  (kind: string) =>
  ({ repository, email }: Permit) => ({ pk: repositoryPartition(repository), sk: `${kind}#${email}` });

/** A lead or admin has let this person attach the repository. */
export const approvals = entity<Permit, keyof Permit>({ table: 'sources', key: permitKey('approval') });

/** A token that someone brought, encrypted. It is removed when a fetch of the repository succeeds. */
export const broughtTokens = entity<Permit & { sealed: string; expires: number }, keyof Permit>({
  table: 'sources',
  key: permitKey('token'),
});

/** A project holds a private repository by right, as a source or as a submodule of one. */
interface Clearance {
  repository: string;
  pid: string;
}

export const clearances = entity<Clearance, keyof Clearance>({
  table: 'sources',
  key: ({ repository, pid }) => ({ pk: projectPartition(pid), sk: `cleared#${hashOf(repository)}` }),
  indexes: ({ repository, pid }) => ({ gsi2: { pk: repositoryPartition(repository), sk: pid } }),
});

/** The index only suggests projects. Each is confirmed in the table. */
export async function projectsClearedFor(host: Host, repository: string): Promise<string[]> {
  const suggested = await allOf(
    clearances.list(host, { pk: repositoryPartition(repository), index: 'gsi2' }),
  );
  return (await clearances.getMany(host, suggested)).map(({ pid }) => pid);
}
