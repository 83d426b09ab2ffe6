import { z } from 'zod';
import { requiredLine } from '#shared/domain/common/fields.ts';
import type { Platform, SourceRef } from './source.ts';

export type Chain = Exclude<Platform, 'github' | 'gitlab' | 'upload' | 'evm'>;

export interface Network {
  chainId: number;
  /** The explorer's host names. Links use the first. */
  hosts: string[];
  /** Etherscan's API no longer serves it, so only Sourcify can have its code. */
  gone?: true;
}

const served = (chainId: number, ...hosts: string[]): Network => ({ chainId, hosts });
const gone = (chainId: number, ...hosts: string[]): Network => ({ chainId, hosts, gone: true });

export const chains: Record<Chain, { explorer: string; networks: Record<string, Network> }> = {
  eth: {
    explorer: 'Etherscan',
    networks: {
      mainnet: served(1, 'etherscan.io', 'cn.etherscan.com'),
      sepolia: served(11155111, 'sepolia.etherscan.io'),
      hoodi: served(560048, 'hoodi.etherscan.io'),
      holesky: gone(17000, 'holesky.etherscan.io'),
      goerli: gone(5, 'goerli.etherscan.io'),
      kovan: gone(42, 'kovan.etherscan.io'),
      rinkeby: gone(4, 'rinkeby.etherscan.io'),
      ropsten: gone(3, 'ropsten.etherscan.io'),
    },
  },
  bsc: {
    explorer: 'BscScan',
    networks: { mainnet: served(56, 'bscscan.com'), testnet: served(97, 'testnet.bscscan.com') },
  },
  heco: {
    explorer: 'HecoInfo',
    networks: { mainnet: gone(128, 'hecoinfo.com'), testnet: gone(256, 'testnet.hecoinfo.com') },
  },
  polygon: {
    explorer: 'PolygonScan',
    networks: {
      mainnet: served(137, 'polygonscan.com'),
      amoy: served(80002, 'amoy.polygonscan.com'),
      mumbai: gone(80001, 'mumbai.polygonscan.com'),
    },
  },
  arbitrum: {
    explorer: 'Arbiscan',
    networks: {
      mainnet: served(42161, 'arbiscan.io'),
      sepolia: served(421614, 'sepolia.arbiscan.io'),
      goerli: gone(421613, 'goerli.arbiscan.io'),
    },
  },
  optimism: {
    explorer: 'Optimistic Etherscan',
    networks: {
      mainnet: served(10, 'optimistic.etherscan.io'),
      sepolia: served(11155420, 'sepolia-optimism.etherscan.io'),
      goerli: gone(420, 'goerli-optimism.etherscan.io'),
    },
  },
  avax: {
    explorer: 'SnowScan',
    networks: {
      mainnet: served(43114, 'snowscan.xyz', 'snowtrace.io'),
      testnet: served(43113, 'testnet.snowscan.xyz', 'testnet.snowtrace.io'),
    },
  },
  ftm: {
    explorer: 'FTMScan',
    networks: { mainnet: gone(250, 'ftmscan.com'), testnet: gone(4002, 'testnet.ftmscan.com') },
  },
};

/** A chain that the firm has added, which Etherscan or Sourcify serves. Its explorer's links are read, never called. */
export const AddedChain = z.object({
  name: requiredLine(40),
  chainId: z.int('A chain id is a whole number').positive('A chain id is above 0'),
  explorer: z
    .string()
    .trim()
    .toLowerCase()
    .overwrite((text) => text.replace(/^(https?:\/\/)?(www\.)?|\/.*/gs, ''))
    .regex(z.regexes.domain, "Not an explorer's address, such as basescan.org"),
});
export type AddedChain = z.infer<typeof AddedChain>;

export const isChain = (platform: Platform): platform is Chain | 'evm' =>
  platform === 'evm' || platform in chains;

export const explorerOf = (platform: Chain | 'evm') =>
  platform === 'evm' ? 'Etherscan' : chains[platform].explorer;

export const isAddress = (text: string) => /^0x[\da-f]{40}$/i.test(text);

/** A chain source's network, with its explorer's name. Undefined for any other source. */
export function networkOf({
  platform,
  repo,
}: Pick<SourceRef, 'platform' | 'repo'>): (Network & { explorer: string }) | undefined {
  if (!isChain(platform)) return undefined;
  if (platform === 'evm')
    return /^[1-9]\d{0,14}$/.test(repo)
      ? { ...served(Number(repo)), explorer: explorerOf(platform) }
      : undefined;
  const { explorer, networks } = chains[platform];
  const network = Object.hasOwn(networks, repo) ? networks[repo] : undefined;
  return network && { ...network, explorer };
}
