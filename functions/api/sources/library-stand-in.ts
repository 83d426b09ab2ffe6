import { readdir } from 'node:fs/promises';
import { libraryNamed } from '#functions/engines/solidity/compile/libraries.ts';
import { treeAt } from '#functions/engines/solidity/compile/tree.ts';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { libraryApi } from '#shared/contracts/library.ts';
import { invalid, messageOf, notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(libraryApi.standIn, async ({ query: { name, version, file } }) => {
  if (!libraryNamed(name)) throw invalid(`name: ${name} is not one of the libraries that can stand in`);
  const { folder } = await fetchPackage({ name, wanted: version, keep: /\.sol$/, log() {} }).catch(
    (error) => {
      throw notFound(messageOf(error));
    },
  );
  const paths = (await readdir(folder, { recursive: true })).filter((path) => path.endsWith('.sol')).sort();
  if (file && !paths.includes(file)) throw notFound(`There is no file ${file} in ${name} ${version}`);
  return { paths, content: file ? treeAt(folder).text(file) : undefined };
});
