import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pacote from 'pacote';
import { extract } from 'tar';
import { cached } from './cache.ts';

export const fetchPackage = (name: string, version: string, keep: RegExp) =>
  cached(join('npm', `${name}@${version}`), (cwd) =>
    pacote.tarball.stream(`${name}@${version}`, (stream) =>
      pipeline(stream, extract({ cwd, strip: 1, filter: (path) => keep.test(path) })),
    ),
  );
