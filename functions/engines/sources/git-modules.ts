import { posix } from 'node:path';
import { splitLines } from '#shared/domain/common/lines.ts';
import {
  type CodeHost,
  isCodeHost,
  ownerOf,
  placeOf,
  type Repository,
} from '#shared/domain/sources/repository.ts';
import { parseSourceUrl } from '#shared/domain/sources/source-url.ts';

/** The URLs in a `.gitmodules` file, by the folder of each. */
export function submoduleUrls(text: string): Map<string, string> {
  const sections: Record<string, string>[] = [];
  for (const line of splitLines(text)) {
    if (/^\s*\[/.test(line)) sections.push({});
    const [, key, quoted, bare] = /^\s*(path|url)\s*=\s*(?:"(.*)"|([^#;]*))/i.exec(line) ?? [];
    if (key) Object.assign(sections.at(-1) ?? {}, { [key.toLowerCase()]: quoted ?? bare?.trim() });
  }
  return new Map(sections.flatMap(({ path, url }) => (path && url ? [[path.replace(/\/$/, ''), url]] : [])));
}

/** The repository that a submodule's URL names. Undefined when it is on no server that Assay may call. */
export function submoduleAt(url: string, parent: Repository, codeHosts: readonly CodeHost[]) {
  if (/^\.\.?\//.test(url)) {
    const { path, server } = placeOf(parent);
    const groups = posix
      .join(path, url)
      .replace(/(\.git)?\/?$/, '')
      .split('/');
    const repo = groups.pop() ?? '';
    return { platform: parent.platform, owner: ownerOf(groups, server), repo };
  }
  try {
    const { platform, owner, repo } = parseSourceUrl(url, { codeHosts, requireCommit: false });
    return isCodeHost(platform) ? { platform, owner, repo } : undefined;
  } catch {
    return undefined;
  }
}
