import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { bytesOfHex, bytesOfWords } from './bytes.ts';
import { STAGEHAND, type World } from './world.ts';

const Build = z.object({ bytecode: z.string() });

/** Uniswap v2's creation code, as its makers published it. The router knows the pair by its code's hash. */
export async function uniswapCode(log: (line: string) => void) {
  async function read(name: string, wanted: string, contract: string) {
    const keep = /^[^/]+\/build\/(UniswapV2Factory|UniswapV2Router02|WETH9)\.json$/;
    const { folder } = await fetchPackage({ name, wanted, keep, part: 'build', log });
    const build = await readFile(join(folder, 'build', `${contract}.json`), 'utf8');
    return bytesOfHex(Build.parse(JSON.parse(build)).bytecode);
  }
  return {
    factory: await read('@uniswap/v2-core', '1.0.1', 'UniswapV2Factory'),
    weth: await read('@uniswap/v2-periphery', '1.1.0-beta.0', 'WETH9'),
    router: await read('@uniswap/v2-periphery', '1.1.0-beta.0', 'UniswapV2Router02'),
  };
}

export interface Uniswap {
  router: bigint;
  factory: bigint;
  weth: bigint;
}

/** Sets Uniswap up. Each part also goes to the addresses at which the client's code expects it. */
export function installUniswap(
  world: World,
  code: Awaited<ReturnType<typeof uniswapCode>>,
  expected: (part: keyof Uniswap) => bigint[],
): Uniswap {
  function install(part: keyof Uniswap, ...args: bigint[]): bigint {
    const creation = { from: STAGEHAND, code: code[part], args: bytesOfWords(...args) };
    const { address } = world.act({ kind: 'create', ...creation, note: `Uniswap v2: ${part}` });
    for (const to of expected(part)) world.act({ kind: 'copy code', from: address, to });
    const [main = address] = expected(part);
    world.name(main, part);
    return main;
  }
  const [factory, weth] = [install('factory', STAGEHAND), install('weth')];
  return { factory, weth, router: install('router', factory, weth) };
}
