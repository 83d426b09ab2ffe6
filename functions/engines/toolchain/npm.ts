import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pacote from 'pacote';
import semver from 'semver';
import { extract } from 'tar';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { cached, cacheFolder } from './cache.ts';
import { npmSettings } from './npm-settings.ts';

const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;
const MAX_KEPT_BYTES = 200 * 1024 * 1024;

export interface PackageRequest {
  name: string;
  /** A version, a range or a tag. */
  wanted: string;
  /** The files to unpack, besides package.json. */
  keep: RegExp;
  /** Names this choice of files in the cache, for a package that is also fetched for its other files. */
  part?: string;
  log(line: string): void;
}

/** Whether a dependency names a release in the registry, and not a repository, address, archive or folder. */
export const isRegistryRelease = (wanted: string) =>
  semver.validRange(wanted) !== null || /^[a-z]+$/.test(wanted);

const options = () => ({
  ...npmSettings(),
  cache: join(cacheFolder(), 'downloads'),
  // With any of these left out, the wait comes out as NaN, and a retry is made at once.
  fetchRetryFactor: 2,
  fetchRetryMintimeout: 1000,
  fetchRetryMaxtimeout: 10_000,
});

async function unpack(spec: string, keep: RegExp, folder: string): Promise<void> {
  let bytes = 0;
  const unpacker = () =>
    extract({
      cwd: folder,
      strip: 1,
      preserveOwner: false,
      filter(path, entry) {
        const isFile = 'type' in entry && entry.type === 'File';
        if (!isFile || !(keep.test(path) || /^[^/]+\/package\.json$/.test(path))) return false;
        bytes += entry.size;
        return bytes <= MAX_KEPT_BYTES;
      },
    });
  await pacote.tarball.stream(spec, (stream) => pipeline(stream, unpacker()), options());
  if (bytes > MAX_KEPT_BYTES)
    throw new Error(`It is larger than the limit of ${formatBytes(MAX_KEPT_BYTES)}`);
}

/** Some files of an npm package, from the cache or else the registry. Nothing in it is run. */
export async function fetchPackage({ name, wanted, keep, part, log }: PackageRequest) {
  try {
    if (!PACKAGE_NAME.test(name) || !isRegistryRelease(wanted))
      throw new Error('It is not a registry release');
    const version =
      semver.valid(wanted) ?? semver.valid((await pacote.manifest(`${name}@${wanted}`, options())).version);
    if (!version) throw new Error('The registry gave no version');
    const folder = await cached(join('npm', `${name}@${version}${part ? `+${part}` : ''}`), (draft) => {
      log(`Downloading ${name} ${version} from npm`);
      return unpack(`${name}@${version}`, keep, draft);
    });
    return { version, folder };
  } catch (error) {
    throw new Error(`${name}@${wanted} could not be fetched from npm: ${messageOf(error).split('\n')[0]}`);
  }
}
