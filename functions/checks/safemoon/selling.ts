import { entryOf, signatureOf } from '#functions/engines/evm/chain/abi.ts';
import { MAX_WORD } from '#functions/engines/evm/chain/bytes.ts';
import { ETHER } from '#functions/engines/evm/chain/world.ts';
import type { Writer } from '#functions/engines/evm/fuzzing/exercise.ts';
import type { Property } from '#functions/engines/evm/fuzzing/property.ts';
import { type Step, type Target, transactionOf } from '#functions/engines/evm/fuzzing/target.ts';
import type { Market } from './market.ts';
import { rules } from './rules.ts';

/** No call ever names it, so it is on no block list. */
const BUYER = 0xda7e0n;
/** Longer than any cooldown or launch tax that means to end. */
const PATIENCE = 31n * 86_400n;
const EVERYDAY = /^(transfer|transferFrom|approve|increaseAllowance|decreaseAllowance)\(/;

export const SELLING = {
  rule: rules.sale,
  key: '',
  statement: 'Whoever can buy the token can sell it again.',
};

/** A pause stops buying too, and is the owner's known privilege. A trap lets people in and not out. */
export function holdersCanSell<Reading>(
  target: Target,
  market: Market,
  writers: Writer<Reading>[],
): Property<Reading> {
  const { chain, world, address, insiders } = target;
  world.name(BUYER, 'buyer');
  world.act({ kind: 'fund', address: BUYER, value: ETHER });
  const approve = { to: address, entry: entryOf('approve(address,uint256)') };
  const isAdministration = ({ from, move }: Step) =>
    insiders.includes(from) && move.to === address && !EVERYDAY.test(signatureOf(move.entry));

  /** Nothing if the token can't be bought. */
  function roundTrip() {
    const snapshot = chain.snapshot();
    const approval: Step = {
      wait: 0n,
      from: BUYER,
      move: approve,
      args: [market.uniswap.router, MAX_WORD],
      value: 0n,
    };
    const entry = [market.buy(BUYER, ETHER / 100n), approval];
    const bought = entry.every((step) => chain.call(transactionOf(step)).ok)
      ? (market.token.balanceOf(BUYER) ?? 0n)
      : 0n;
    chain.wait(PATIENCE);
    const { tracer } = chain;
    let swapsFees = false;
    chain.tracer = {
      called: ({ caller, address: to }) => {
        swapsFees ||= caller === address && to === market.uniswap.router;
      },
    };
    const sells = [2n, 100n].some((part) => chain.view(transactionOf(market.sell(BUYER, bought / part))).ok);
    chain.tracer = tracer;
    chain.revert(snapshot);
    return bought < 1000n
      ? undefined
      : { sells, swapsFees, steps: [...entry, { ...market.sell(BUYER, bought / 2n), wait: PATIENCE }] };
  }

  return {
    ...SELLING,
    writers,
    concerns: isAdministration,
    inspect(history) {
      const trip = roundTrip();
      if (!trip || trip.sells) return !!trip;
      // Senseless settings can jam any token's swap of its fees. That is a privilege, which another check reports.
      if (trip.swapsFees && history.some(({ step }) => isAdministration(step))) return false;
      return {
        detail: 'A new buyer gets tokens from the pool, and the sale of them reverts.',
        evidence: [],
        condition: 'ok',
        sequel: trip.steps,
      };
    },
  };
}
