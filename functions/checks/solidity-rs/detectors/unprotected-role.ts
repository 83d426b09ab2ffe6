import { takeoversOf } from '#functions/checks/solidity-rs/analysis/takeovers.ts';
import { siteOf } from '#functions/checks/solidity-rs/analysis/wording.ts';
import type { Detector } from '#functions/checks/solidity-rs/detector.ts';

export const unprotectedRole: Detector = {
  id: 'unprotected-role',
  severity: 'critical',
  confidence: 'high',
  category: 'privilege',
  swc: ['SWC-105', 'SWC-118'],
  description:
    'A role protects nothing if anyone can take it. This is usually a missing modifier, an internal function left public, or a constructor whose name does not match its contract.',
  exploit:
    'An attacker calls the function to make themselves the privileged account, then uses every function reserved for that role.',
  recommendation:
    'Restrict the function to the current holder of the role. If it is meant to run only at deployment, make it the `constructor`.',

  *detect({ contracts }, say) {
    for (const { write, protects, isOnce } of contracts.flatMap(takeoversOf)) {
      const { entry } = write.run;
      if (isOnce || !entry) continue;
      yield {
        title: `Anyone can set ${say.variable(write.slot)} through ${say.code(entry)}`,
        detail: `${say.path(write)} runs ${say.code(write.node)} without checking the caller. ${say.variable(write.slot)} decides who may use ${say.entry(protects.run)}.`,
        at: [entry, siteOf(write)],
      };
    }
  },
};
