/** C3's merge. Where no order fits, as in code that doesn't compile, the first head goes next. */
function merged<T>(lines: T[][]): T[] {
  const order: T[] = [];
  for (let rest = lines; rest.some((line) => line.length > 0); ) {
    const heads = rest.flatMap((line) => line.slice(0, 1));
    const next = heads.find((head) => rest.every((line) => line.indexOf(head) < 1)) ?? heads[0];
    if (next) order.push(next);
    rest = rest.map((line) => line.filter((one) => one !== next));
  }
  return order;
}

/**
 * Gives a function that lists a contract and all its bases in Solidity's order: each before its own bases, and
 * later bases before earlier ones. `listedBy` gives a contract's direct bases as they are written.
 */
export function lineariser<Contract>(listedBy: (contract: Contract) => Contract[]) {
  const known = new Map<Contract, Contract[]>();
  return function basesOf(contract: Contract): Contract[] {
    if (!known.has(contract)) {
      // Broken code may inherit from itself.
      known.set(contract, [contract]);
      const direct = listedBy(contract).toReversed();
      known.set(contract, [...new Set([contract, ...merged([...direct.map(basesOf), direct])])]);
    }
    return known.get(contract) ?? [];
  };
}
