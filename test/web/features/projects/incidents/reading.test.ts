import { describe, expect, it } from 'vitest';
import { readExplorerLink } from '#web/features/projects/incidents/explorer-link.ts';
import { formatLoss } from '#web/features/projects/incidents/loss.ts';

describe("an explorer's link", () => {
  it.each([
    ['https://etherscan.io/tx/0xAb12#eventlog', { chain: 'ethereum', id: '0xAb12' }],
    [' https://www.bscscan.com/address/0xab12?a=1', { chain: 'bsc', id: '0xab12' }],
    ['https://optimistic.etherscan.io/token/0xab12', { chain: 'optimism', id: '0xab12' }],
    ['https://sepolia.etherscan.io/tx/0xab12', undefined],
    ['0xab12', undefined],
  ])('%s gives %j', (text, link) => {
    expect(readExplorerLink(text)).toEqual(link);
  });
});

describe('a loss', () => {
  it('shows thousands and small fractions', () => {
    expect(formatLoss({ amount: 1200.00004, currency: 'ETH' })).toBe('1,200.00004 ETH');
  });
});
