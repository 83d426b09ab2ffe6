import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Remote, TreeEntry } from '#functions/integrations/code-hosts/remote.ts';
import type { Host } from '#functions/integrations/host.ts';
import { hashOf } from '#functions/store/rows.ts';
import { rootOf, type SourceRef } from '#shared/domain/sources/source.ts';
import type { FetchRights } from './fetch-rights.ts';

export type Reader = Pick<Remote, 'tree' | 'blob' | 'archive'>;

/**
 * Keeps what code hosts have answered until a fetch ends, so that an attempt after a rate limit goes on where
 * the last one stopped. Without a token, GitHub's hour is up after 20 repositories.
 */
export function fetchProgress({ blobs }: Host, sid: string) {
  const folder = `fetching/${hashOf(sid)}/`;
  let hasAdvanced = false;

  async function kept(key: string, ask: () => Promise<Buffer | undefined>) {
    const known = await blobs.get('uploads', key);
    if (known) return Buffer.from(known);
    const answer = await ask();
    if (answer) await blobs.put('uploads', key, answer);
    hasAdvanced ||= answer !== undefined;
    return answer;
  }

  /** Undefined where `rights` refuse it. Only a private repository has to be opened again, to judge them afresh. */
  async function open(rights: FetchRights, at: SourceRef): Promise<Reader | undefined> {
    const key = (name: string) => `${folder}${hashOf(rootOf(at))}/${name}`;
    let opened: Remote | undefined;
    if ((await blobs.size('uploads', key('public'))) === undefined) {
      opened = await rights.open(at);
      if (!opened) return undefined;
      if (!rights.restricted().includes(rootOf(at))) await blobs.put('uploads', key('public'), 'yes');
    }
    const remote = async () => (opened ??= await rights.open(at));

    return {
      async *tree(commit) {
        const known = await blobs.get('uploads', key('tree'));
        if (known) return yield* JSON.parse(Buffer.from(known).toString()) as TreeEntry[];
        const entries: TreeEntry[] = [];
        for await (const entry of (await remote())?.tree(commit) ?? []) {
          entries.push(entry);
          yield entry;
        }
        await kept(key('tree'), async () => opened && Buffer.from(JSON.stringify(entries)));
      },
      blob: (sha) => kept(key(sha), async () => (await remote())?.blob(sha)),
      async archive(commit, file) {
        const known = await blobs.stream('uploads', key('archive'));
        if (known) return pipeline(known, createWriteStream(file)).then(() => true);
        if (!(await (await remote())?.archive(commit, file))) return false;
        await blobs.putFile('uploads', key('archive'), file);
        hasAdvanced = true;
        return true;
      },
    };
  }

  return {
    open,
    /** Whether this attempt got anything that the earlier ones did not. */
    hasAdvanced: () => hasAdvanced,
    discard: async () => blobs.delete('uploads', await blobs.list('uploads', folder)),
  };
}

export type FetchProgress = ReturnType<typeof fetchProgress>;
