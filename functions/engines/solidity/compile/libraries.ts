import { posix } from 'node:path';
import { parse as parseIni } from 'ini';
import { isRecord } from '#shared/domain/common/fields.ts';
import { foldersAbove, parsed, stringsIn, type Tree, valueAt } from './tree.ts';

/** A well-known library that its makers publish on npm. Packages by strangers, such as forge-std, don't qualify. */
export interface Library {
  name: string;
  /** Matches the name of its repository, and the usual names of its folder. */
  folder: RegExp;
  /** One release for each generation of its interface, newest first. */
  versions: string[];
  /** Libraries of one family only work together at the same version. */
  family: string;
}

const library = (name: string, folder: RegExp, versions: string[], family = name): Library => ({
  name,
  folder,
  versions,
  family,
});

const OPENZEPPELIN = ['5.4.0', '5.0.2', '4.9.6', '4.7.3', '4.3.3', '3.4.2-solc-0.7', '3.4.2'];

const libraries = [
  library(
    '@openzeppelin/contracts',
    /^@?openzeppelin(-contracts|-solidity)?$/i,
    [...OPENZEPPELIN, '2.5.1'],
    'openzeppelin',
  ),
  library(
    '@openzeppelin/contracts-upgradeable',
    /^@?openzeppelin(-contracts)?-upgradeable$/i,
    OPENZEPPELIN,
    'openzeppelin',
  ),
  library('openzeppelin-solidity', /^openzeppelin-solidity$/i, ['2.5.1', '1.12.0']),
  library('solmate', /^solmate$/i, ['6.8.0', '6.2.0']),
  library('@rari-capital/solmate', /^solmate$/i, ['6.4.0']),
  library('solady', /^solady$/i, ['0.1.26', '0.0.235', '0.0.124']),
  library('erc721a', /^erc721a$/i, ['4.3.0', '3.3.0']),
  library('@prb/math', /^prb-math$/i, ['4.1.0', '3.3.1', '2.5.0']),
  library('@chainlink/contracts', /^chainlink(-brownie-contracts|-evm)?$/i, ['1.5.0', '0.8.0']),
  library('@account-abstraction/contracts', /^account-abstraction$/i, ['0.8.0', '0.7.0', '0.6.0']),
  library('@uniswap/v2-core', /^(uniswap-)?v2-core$/i, ['1.0.1']),
  library('@uniswap/v2-periphery', /^(uniswap-)?v2-periphery$/i, ['1.1.0-beta.0']),
  library('@uniswap/v3-core', /^(uniswap-)?v3-core$/i, ['1.0.1']),
  library('@uniswap/v3-periphery', /^(uniswap-)?v3-periphery$/i, ['1.4.4']),
  library('@uniswap/v4-core', /^(uniswap-)?v4-core$/i, ['1.0.2']),
];

export const libraryNamed = (name: string) => libraries.find((known) => known.name === name);

const libraryIn = (folder: string) => libraries.find((known) => known.folder.test(folder));

/** A file of a well-known library that the source lacks. */
export interface Absent {
  library: Library;
  /** The path in the library's repository. */
  path: string;
  /** Why a stand-in is needed. */
  cause: string;
  /** The version that the source hints at, such as "4.8". */
  hint?: string;
}

const hintIn = (text = '') => /(?:^|[-@v])(\d+\.\d+(?:\.\d+)?)$/.exec(text)?.[1];

/** The submodules that a folder's .gitmodules lists, each at the revision that foundry.lock or its branch gives. */
export function submodulesIn(tree: Tree, parent: string) {
  // ini reads the dots of a section's name as nesting.
  const text = tree.text(posix.join(parent, '.gitmodules')).replace(/^\s*\[.*/gm, (_, at) => `[${at}]`);
  const sections = parsed(text, parseIni);
  const lock = parsed(tree.text(posix.join(parent, 'foundry.lock')));
  return Object.values(isRecord(sections) ? sections : {}).map((section) => {
    const [folder = '', url = '', branch] = ['path', 'url', 'branch'].map(
      (key) => stringsIn(valueAt(section, key))[0],
    );
    const locked = (...keys: string[]) => stringsIn(valueAt(lock, folder, ...keys))[0];
    const name = locked('tag', 'name') ?? locked('branch', 'name') ?? branch;
    return {
      folder: posix.join(parent, folder, '.'),
      url,
      ref: locked('rev') ?? locked('tag', 'rev') ?? locked('branch', 'rev') ?? name,
      repository: posix.basename(url, '.git'),
      hint: hintIn(name),
    };
  });
}

/** The empty git submodule that a path lies in, by the .gitmodules files above it. */
export const submoduleOf = (tree: Tree, path: string) =>
  foldersAbove(path)
    .flatMap((parent) => submodulesIn(tree, parent))
    .find(({ folder }) => path.startsWith(`${folder}/`) && tree.list(folder).length === 0);

/** Recognises a path into a library's folder that is empty, as submodules are in an archive, or missing. */
export function absentFrom(tree: Tree, path: string): Absent | undefined {
  const submodule = submoduleOf(tree, path);
  const folders = submodule
    ? [submodule]
    : foldersAbove(path)
        .filter(
          (folder) => /(^|\/)(libs?|dependencies)\/[^/]+$/.test(folder) && tree.list(folder).length === 0,
        )
        .map((folder) => ({
          folder,
          repository: posix.basename(folder).replace(/[-@]v?\d+\.\d[\d.]*$/, ''),
          hint: hintIn(folder),
        }));
  for (const { folder, repository, hint } of folders) {
    const library = libraryIn(repository);
    // Uniswap v3's 0.8 branch is other code than its npm release, whose arithmetic counts on wrapping.
    if (!library || (library.name.startsWith('@uniswap/v3-') && hint === '0.8')) continue;
    const inside = path.slice(folder.length + 1);
    // A library's own submodules are as empty as it is.
    const [, nestedName = '', nestedPath = ''] = /^lib\/([^/]+)\/(.+)/.exec(inside) ?? [];
    const nested = libraryIn(nestedName);
    const cause = `${folder} is empty or missing in this source`;
    return { library: nested ?? library, path: nested ? nestedPath : inside, cause, hint };
  }
  return undefined;
}

/** Recognises the GitHub addresses that Remix can import. */
export function absentAtAddress(address: string): Absent | undefined {
  const [, repository = '', ref, path = ''] =
    /^(?:https?:\/\/)?github\.com\/[^/]+\/([^/]+)\/(?:blob\/([^/]+)\/)?(.+)/.exec(address) ?? [];
  const library = libraryIn(repository);
  return library && { library, path, cause: `${repository} is imported from GitHub`, hint: hintIn(ref) };
}
