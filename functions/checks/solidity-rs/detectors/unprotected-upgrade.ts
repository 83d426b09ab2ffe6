import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { implementationSlotsOf } from '#functions/engines/solidity/query/proxies.ts';
import { isSupplied, runsOnce } from '#functions/engines/solidity/query/taint.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { sourcesOf } from '#functions/engines/solidity/trace/value.ts';

export const unprotectedUpgrade: Detector = {
  id: 'unprotected-upgrade',
  severity: 'critical',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'access-control',
  swc: ['SWC-112'],
  description:
    'A proxy runs its implementation’s code on its own storage and funds, so whoever sets the implementation owns the proxy.',
  exploit:
    'An attacker points the proxy at their own contract, and calls a function of it that sends them everything.',
  recommendation:
    'Restrict upgrades to an administrator, and set the first implementation in the constructor.',

  *detect({ contracts }, say) {
    for (const contract of contracts)
      for (const write of implementationSlotsOf(contract).flatMap((slot) => contract.writesTo(slot))) {
        if (!isUnguarded(write) || !sourcesOf(write.value).some(isSupplied)) continue;
        const isOnce = runsOnce(write);
        yield {
          title: `${isOnce ? 'The first caller' : 'Anyone'} can set the proxy’s code through ${say.entry(write.run)}`,
          detail: `${say.path(write)} stores ${say.code(write.value)} in ${say.variable(write.slot)} without checking the caller, and ${say.code(contract.definition)} delegates its calls to that address.`,
          severity: isOnce ? 'minor' : 'critical',
          at: [siteOf(write)],
        };
      }
  },
};
