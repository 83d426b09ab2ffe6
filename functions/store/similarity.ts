import type { Flaw } from '#functions/engines/similarity/flaws.ts';
import type { Host } from '#functions/integrations/host.ts';
import type { CompiledContract, FunctionLines } from '#shared/domain/similarity/similarity.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

// What the index's postings lead to. It is all in the project's partition, and goes when the project does.

export interface IndexedFunction extends FunctionLines {
  key: string;
  /** Packed. */
  shingles: string;
}

export interface IndexedFile {
  path: string;
  marks: string[];
  functions: IndexedFunction[];
}

/** The fingerprints of one source's text. */
export interface CodeEntry {
  pid: string;
  sid: string;
  root: string;
  files: IndexedFile[];
  created: number;
}

/** The bytecode of the sources that a check ran on. With `flaws`, it is a hacked project's. */
export interface BytecodeEntry {
  pid: string;
  sid: string;
  contracts: CompiledContract[];
  flaws: Flaw[];
  created: number;
}

function entries<Entry extends { pid: string; sid: string; created: number }>(kind: string) {
  const prefix = `indexed#${kind}#`;
  const rows = entity<Entry, 'pid' | 'sid'>({
    table: 'sources',
    key: ({ pid, sid }) => ({ pk: projectPartition(pid), sk: prefix + hashOf(sid) }),
  });
  /** The newest first. */
  const of = async (host: Host, pid: string) =>
    (await allOf(rows.list(host, { pk: projectPartition(pid), prefix }))).sort(
      (a, b) => b.created - a.created,
    );
  return { ...rows, of };
}

export const codeEntries = entries<CodeEntry>('code');
export const bytecodeEntries = entries<BytecodeEntry>('bytecode');
export const hackedEntries = entries<BytecodeEntry>('hacked');

/** Says that a project has postings, or is about to. Without it, a purge need not read the index. */
export const indexMembers = entity<{ pid: string }, 'pid'>({
  table: 'sources',
  key: ({ pid }) => ({ pk: projectPartition(pid), sk: 'index-member' }),
});

/** The leads of project `exposed` have been told that it holds a function which is flawed in incident `pid`. */
export const warnings = entity<
  { pid: string; exposed: string; key: string; rev: number },
  'pid' | 'exposed' | 'key'
>({
  table: 'sources',
  key: ({ pid, exposed, key }) => ({ pk: projectPartition(pid), sk: `warned#${exposed}#${key}` }),
});
