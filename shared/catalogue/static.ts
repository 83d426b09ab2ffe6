import type { CheckDefinition, CheckDefinitions } from './definition.ts';
import { folders, requiredSolcVersion, solcVersion } from './parameters.ts';

const pastExploit = (name: string, description: string, compiler = solcVersion): CheckDefinition => ({
  name,
  description,
  category: 'past-exploit',
  stage: 'under-development',
  outputs: ['findings'],
  languages: ['Solidity'],
  autorun: true,
  autoadd: true,
  confidence: 'high',
  pace: 'quick',
  env: [compiler, ...folders],
});

/** The checks, beside solidity-rs, that read the analyzer's model. */
export const staticChecks = {
  'uranium-fin-check': pastExploit(
    'Uranium Finance Exploit',
    'A swap invariant whose two sides use different scales.',
    requiredSolcVersion,
  ),
  'merlin-check': pastExploit(
    'Merlin Exploit',
    'A raw token balance that counts as profit and sets a mint amount.',
  ),
  'safedollar-check': pastExploit(
    'SafeDollar Exploit',
    'A farm that credits the requested deposit, and divides rewards by its live balance.',
  ),
  'syrup-check': pastExploit(
    'Syrup Exploit',
    'An exit that returns a stake without burning its receipt token.',
  ),
  'sparta-check': pastExploit(
    'Spartan Exploit',
    'A payout from live balances, with reserves that are only decremented.',
  ),
  'balancer-check': pastExploit(
    'Balancer Exploit',
    'A pricing reserve that rises by the nominal amount of a transfer.',
  ),
} satisfies CheckDefinitions;
