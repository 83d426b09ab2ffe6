import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import semver from 'semver';
import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { buildAround, deployedVersion } from '#functions/engines/sources/builds.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';
import { inSlithersDialect } from './dialect.ts';
import { withInterfaces } from './interfaces.ts';
import { vyperParser } from './parse.ts';
import { compilersFor } from './releases.ts';

/** Vyper counts characters and Slither bytes. Only comments and strings can hold the characters that differ. */
const asAscii = (text: string) => text.replace(/\r\n?/g, '\n').replace(/\P{ASCII}/gu, '?');

/** Reads Vyper files as units for Slither, one contract each. It throws for a file that no compiler can read. */
export function vyperReader(root: string, python: string, log: (line: string) => void) {
  const parse = vyperParser(python, log);
  const textOf = async (file: string) => asAscii(decodeText(await readFile(join(root, file))));
  const moduleOf = async (version: string, text: string) =>
    inSlithersDialect(await parse(version, text), text);

  return async (file: string): Promise<{ unit: CompilationUnit; warnings: CheckWarning[] }> => {
    const content = await textOf(file);
    const { versions, range } = compilersFor(content, deployedVersion(buildAround(root, file), 'Vyper'));
    const failures: unknown[] = [];
    for (const version of versions) {
      const parsed = await moduleOf(version, content).catch((error) => void failures.push(error));
      if (!parsed) continue;
      const load = async (path: string) =>
        existsSync(join(root, path)) ? moduleOf(version, await textOf(path)) : undefined;
      const module = await withInterfaces(parsed, file, load);
      const ast = { ast: { ...module, name: posix.basename(file) } };
      const isStandIn = range && !semver.satisfies(version, range);
      return {
        unit: {
          solcVersion: version,
          sources: { [file]: { id: 0, content, ast, imports: [] } },
          targets: [file],
        },
        warnings: isStandIn
          ? [{ file, reason: `Read with Vyper ${version}, though it asks for ${range}.` }]
          : [],
      };
    }
    throw failures[0];
  };
}
