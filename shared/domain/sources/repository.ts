import { z } from 'zod';
import type { Platform, SourceRef } from './source.ts';

const isLoopback = ({ hostname }: URL) => hostname === '127.0.0.1' || hostname === 'localhost';

/** A GitHub or GitLab server. The firm's settings list the self-hosted ones. */
export const CodeHost = z.object({
  platform: z.enum(['github', 'gitlab']),
  url: z
    .url({ protocol: /^https?$/, abort: true, error: 'Not an address, such as https://git.example.com' })
    .refine((url) => /^https:/i.test(url) || isLoopback(new URL(url)), 'Use https: tokens are sent there')
    .refine((url) => new URL(url).pathname === '/', "Give the server's address alone, without a path")
    .overwrite((url) => new URL(url).origin),
});
export type CodeHost = z.infer<typeof CodeHost>;

export const publicCodeHosts: Record<CodeHost['platform'], string> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
};

export const isCodeHost = (platform: Platform): platform is CodeHost['platform'] =>
  platform in publicCodeHosts;

export type Repository = Pick<SourceRef, 'platform' | 'owner' | 'repo'>;

/** A source id has one segment for the owner. Subgroups join with `~`, and a self-hosted server follows `@`. */
export const ownerOf = (groups: string[], server?: string) => groups.join('~') + (server ? `@${server}` : '');

/** The reverse of `ownerOf`: the repository's path on its server, and that server if it is self-hosted. */
export function placeOf({ owner, repo }: Repository): { path: string; server?: string } {
  const [groups = '', server] = owner.split(/@(.*)/s);
  return { path: [...groups.split('~'), repo].join('/'), server };
}

export const isRepositoryName = (name: string) => /^(?!\.+$)[\w.-]{1,200}$/.test(name);

export const isFullCommit = (commit: string) => /^([\da-f]{40}|[\da-f]{64})$/i.test(commit);

/** What permission is given for: a repository at every commit and in any letter case, or one upload. */
export const repositoryId = ({ platform, owner, repo, commit }: Repository & { commit?: string }) =>
  platform === 'upload' ? `upload/${owner}/${repo}/${commit}` : `${platform}/${owner}/${repo}`.toLowerCase();
