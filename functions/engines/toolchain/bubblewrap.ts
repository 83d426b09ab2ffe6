import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { cached } from './cache.ts';
import { runProgram } from './process.ts';

/** Unpacks the distribution's own package. With package lists of its own, apt checks signatures and needs no root. */
async function unpackFromApt(folder: string): Promise<void> {
  const state = join(folder, 'apt');
  await mkdir(join(state, 'partial'), { recursive: true });
  const own = ['-qq', '-o', `Dir::State::Lists=${state}`, '-o', `Dir::Cache=${state}`];
  const options = { name: 'apt-get', timeLimitMs: 5 * 60_000, cwd: folder };
  await runProgram('apt-get', [...own, '-o', 'APT::Update::Post-Invoke::=', 'update'], options);
  await runProgram('apt-get', [...own, 'download', 'bubblewrap'], options);
  await rm(state, { recursive: true });
  await runProgram('dpkg-deb', ['--extract', ...(await readdir(folder)), '.'], options);
}

/** The machine's bubblewrap. Where Debian or Ubuntu has none installed, one is set up in the cache. */
export async function setUpBubblewrap(log: (line: string) => void): Promise<string> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = (name: string) => folders.map((folder) => join(folder, name)).find(existsSync);
  const installed = onPath('bwrap');
  if (installed) return installed;
  if (!onPath('apt-get')) throw new Error('bubblewrap is not installed');
  const folder = await cached('bubblewrap', (draft) => {
    log("Setting up bubblewrap from the system's packages. This happens once.");
    return unpackFromApt(draft);
  });
  return join(folder, 'usr/bin/bwrap');
}
