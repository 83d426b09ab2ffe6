import { keccak } from '#functions/engines/evm/chain/bytes.ts';
import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import { keysOf } from '#shared/domain/common/fields.ts';

export const signatures = {
  totalSupply: 'totalSupply()',
  balanceOf: 'balanceOf(address)',
  allowance: 'allowance(address,address)',
  transfer: 'transfer(address,uint256)',
  transferFrom: 'transferFrom(address,address,uint256)',
  approve: 'approve(address,uint256)',
} as const;

export type Method = keyof typeof signatures;
export type Getter = 'totalSupply' | 'balanceOf' | 'allowance';

export const methods = keysOf(signatures);
export const getters: Getter[] = ['totalSupply', 'balanceOf', 'allowance'];

const hashOf = (signature: string) => keccak(new TextEncoder().encode(signature));
export const topics = {
  Transfer: hashOf('Transfer(address,address,uint256)'),
  Approval: hashOf('Approval(address,address,uint256)'),
};
export type EventName = keyof typeof topics;

export const methodsOf = ({ selectors }: Artifact) =>
  methods.filter((method) => signatures[method] in selectors);

/** ERC-721 shares four of the signatures, with other meanings. */
export function isToken(artifact: Artifact): boolean {
  const has = methodsOf(artifact);
  const movesBalances = has.includes('balanceOf') && has.includes('transfer');
  return !('ownerOf(uint256)' in artifact.selectors) && (movesBalances || has.length >= 4);
}
