import type { Location } from '#shared/domain/sources/location.ts';

/** What is compared of a tool's finding. */
export interface Hit {
  origin: { toolId?: string };
  rule?: string;
  swc?: string[];
  locations: Location[];
}

/**
 * SWC classes so narrow that two hits on one statement are one flaw. Others, such as overflow or unprotected
 * withdrawal, also hold the past exploits, which must never hide behind a general detector's finding.
 */
const NARROW_CLASSES = [104, 106, 107, 109, 110, 112, 115, 116, 119, 120, 124, 128, 132, 133].map(
  (id) => `SWC-${id}`,
);

/** Rules of different tools for one flaw, where no narrow class says so. */
const SYNONYMS = [
  ['arbitrary-transfer-from', 'arbitrary-send-erc20', 'arbitrary-send-erc20-permit'],
  ['unprotected-withdrawal', 'arbitrary-call', 'arbitrary-send-eth'],
  ['unprotected-initializer', 'unprotected-upgrade'],
  ['blocking-payment', 'calls-loop'],
  ['reused-msg-value', 'msg-value-loop'],
  ['could-be-immutable', 'immutable-states', 'constable-states'],
  ['storage-length-in-loop', 'cache-array-length'],
];

/** A longer location stands for a function or a contract, and may hold several flaws. */
const MAX_LINES = 12;

function kindOf({ rule, swc: [main = ''] = [] }: Hit): string | undefined {
  const synonym = SYNONYMS.find((rules) => rules.includes(rule ?? ''))?.[0];
  return synonym ?? (NARROW_CLASSES.includes(main) ? main : rule);
}

/** One key for each line of these locations of a hit. */
function keysOf(hit: Hit, locations: Location[]): string[] {
  const kind = kindOf(hit);
  if (!kind || !hit.origin.toolId) return [];
  return locations.flatMap(({ file, start, end }) => {
    const lines = end.line - start.line + 1;
    return Array.from({ length: lines > MAX_LINES ? 1 : lines }, (_, at) =>
      [kind, start.line + at, file].join(),
    );
  });
}

/**
 * Looks up, among `known`, another tool's finding of the same flaw: one at a hit's first location, or one that lies
 * wholly within its others, as when Slither starts a reentrancy at an earlier and harmless call.
 */
export function sameFlawAmong<Known extends Hit>(known: readonly Known[]): (hit: Hit) => Known | undefined {
  const byLine = new Map<string, Known[]>();
  for (const finding of known)
    for (const key of keysOf(finding, finding.locations))
      byLine.set(key, [...(byLine.get(key) ?? []), finding]);
  return (hit) => {
    const othersOn = (keys: string[]) =>
      keys
        .flatMap((key) => byLine.get(key) ?? [])
        .filter(({ origin }) => origin.toolId !== hit.origin.toolId);
    const lines = new Set(keysOf(hit, hit.locations));
    return (
      othersOn(keysOf(hit, hit.locations.slice(0, 1)))[0] ??
      othersOn([...lines]).find((other) => keysOf(other, other.locations).every((key) => lines.has(key)))
    );
  };
}
