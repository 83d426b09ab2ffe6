import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { folderOf } from './source-folder.ts';

/** What a check is given for these files, compiled with real compilers. */
export async function inputOf(files, env = {}) {
  const input = {
    root: folderOf(files),
    files: Object.keys(files),
    env,
    log: () => {},
    checkpoint: () => {},
  };
  const compilation = await compileSolidity(input);
  const bytecode = await compileBytecode(compilation, input.root, input.log);
  return {
    ...input,
    deadline: Date.now() + 600_000,
    compilation: async () => compilation,
    bytecode: async () => bytecode,
  };
}

export const bytecodeOf = async (files) => (await inputOf(files)).bytecode();
