import { selectorOf } from './abi.ts';
import { hexOf, toAddress, wordAt } from './bytes.ts';
import type { Message, Tracer } from './frame.ts';
import { mockCode } from './mock.ts';
import { installUniswap, type Uniswap, uniswapCode } from './uniswap.ts';
import { STAGEHAND, type World } from './world.ts';

type Part = keyof Uniswap | 'mock';

const MAX_STAND_INS = 24;
/** Below this are the precompiles, 0xdead, the accounts of the tests, and numbers mistaken for addresses. */
export const FIRST_OUTSIDE_ADDRESS = 0x100000n;

const SWAP = '(uint256,uint256,address[],address,uint256)';
const TELLS: Record<string, Part> = {
  'factory()': 'router',
  'WETH()': 'router',
  [`swapExactTokensForETHSupportingFeeOnTransferTokens${SWAP}`]: 'router',
  [`swapExactTokensForTokensSupportingFeeOnTransferTokens${SWAP}`]: 'router',
  'createPair(address,address)': 'factory',
  'getPair(address,address)': 'factory',
};
const partsBySelector = new Map(Object.entries(TELLS).map(([call, part]) => [hexOf(selectorOf(call)), part]));

/** The contracts that some code expects to find around it, learnt from the calls that it makes. */
export class Surroundings {
  readonly #parts = new Map<bigint, Part>();
  #code: { mock?: Buffer; uniswap?: Awaited<ReturnType<typeof uniswapCode>> } = {};
  /** Rises with everything learnt. A world that was built before is then out of date. */
  version = 0;

  constructor(readonly log: (line: string) => void) {}

  at = (wanted: Part) => [...this.#parts].flatMap(([address, part]) => (part === wanted ? address : []));

  expect(address: bigint, part: Part): void {
    const known = this.#parts.get(address);
    if (address < FIRST_OUTSIDE_ADDRESS || this.#parts.size >= MAX_STAND_INS) return;
    if (known && (known !== 'mock' || part === 'mock')) return;
    this.#parts.set(address, part);
    this.version++;
  }

  /** A tracer that learns from a world, and passes everything on to another. */
  watch({ chain }: World, next: Tracer = {}): Tracer {
    // A contract has a nonce while its constructor runs, but no code yet.
    const isVacant = (address: bigint) =>
      chain.codeAt(address).length === 0 && chain.account(address).nonce === 0n;
    const learn = ({ codeAddress: to, data, caller }: Message) => {
      const part = partsBySelector.get(hexOf(data.subarray(0, 4)));
      if (isVacant(to) || this.#parts.has(to)) this.expect(to, part ?? 'mock');
      if (part !== 'factory' || this.at('weth').length > 0) return;
      const tokens = [4, 36].map((at) => toAddress(wordAt(data, at)));
      for (const token of tokens) if (token !== caller && isVacant(token)) this.expect(token, 'weth');
    };
    return {
      ...next,
      missed: (address) => isVacant(address) && this.expect(address, 'mock'),
      called(message) {
        if (message.depth > 0 && message.data.length >= 4) learn(message);
        next.called?.(message);
      },
    };
  }

  /** Puts all that is expected into a world. */
  async install(world: World, wantsUniswap = false): Promise<{ mocks: bigint[]; uniswap?: Uniswap }> {
    const mocks = this.at('mock');
    if (mocks.length > 0) {
      this.#code.mock ??= await mockCode(this.log);
      const note = 'A mock token, which stands in for the contracts that the source lacks';
      const { address } = world.act({ kind: 'create', from: STAGEHAND, code: this.#code.mock, note });
      for (const to of mocks) world.act({ kind: 'copy code', from: address, to });
    }
    if (!wantsUniswap && mocks.length === this.#parts.size) return { mocks };
    this.#code.uniswap ??= await uniswapCode(this.log);
    return { mocks, uniswap: installUniswap(world, this.#code.uniswap, this.at) };
  }
}
