import { z } from 'zod';
import { getJson, jsonIn, Unavailable } from '#functions/integrations/outside.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { CompilerSettings, SourceMap, type Verified } from './verified.ts';

const Contract = z.object({
  SourceCode: z.string(),
  ContractName: z.string().default(''),
  CompilerVersion: z.string().default(''),
  Proxy: z.string().optional(),
  Implementation: z.string().optional(),
});
const Answer = z.object({ result: z.union([z.string(), z.array(Contract)]) });
const StandardInput = z.object({ sources: SourceMap, settings: CompilerSettings.optional() });

const DAY_SECONDS = 86_400;

/** `SourceCode` is one plain file, a map of files, or the compiler's input in a second pair of braces. */
function codeOf({ SourceCode, ContractName, CompilerVersion }: z.infer<typeof Contract>): Verified {
  const text = SourceCode.trim();
  const json = jsonIn(text.startsWith('{{') ? text.slice(1, -1) : text);
  const input = StandardInput.safeParse(json).data;
  const extension = /^vyper/i.test(CompilerVersion) ? 'vy' : 'sol';
  const name = `${ContractName.replace(/[^\w$]+/g, '_') || 'Contract'}.${extension}`;
  return {
    files: input?.sources ?? SourceMap.safeParse(json).data ?? [[name, SourceCode]],
    remappings: input?.settings?.remappings ?? [],
    name: ContractName,
    compiler: CompilerVersion,
  };
}

/** Errors come inside HTTP 200, as a sentence in place of the result. */
function errorOf(sentence: string): Error {
  const reason = `Etherscan answered "${truncate(sentence, 200)}"`;
  if (/daily/i.test(sentence))
    return new Unavailable(reason, DAY_SECONDS - (Math.floor(Date.now() / 1000) % DAY_SECONDS));
  if (/rate limit/i.test(sentence)) return new Unavailable(reason, 1);
  return /timeout|busy|try again|unexpected/i.test(sentence) ? new Unavailable(reason) : invalid(reason);
}

/** Undefined for a contract that is not verified. */
export async function fromEtherscan(base: string, key: string, chainId: number, address: string) {
  const query = {
    chainid: String(chainId),
    module: 'contract',
    action: 'getsourcecode',
    address,
    apikey: key,
  };
  const answer = await getJson({ name: 'Etherscan', base }, `?${new URLSearchParams(query)}`, Answer);
  if (!answer) throw invalid('Etherscan turned the request down');
  const { result } = answer.body;
  if (typeof result === 'string') throw errorOf(result.replaceAll(key, '…'));
  const [contract] = result;
  if (!contract?.SourceCode.trim()) return undefined;
  return {
    ...codeOf(contract),
    implementation: contract.Proxy === '1' ? contract.Implementation : undefined,
  };
}

/** Asks the chain itself, through Etherscan's node. The answer is hexadecimal. */
async function askNode(base: string, key: string, chainId: number, call: Record<string, string>) {
  const query = { chainid: String(chainId), module: 'proxy', ...call, tag: 'latest', apikey: key };
  const answer = await getJson(
    { name: 'Etherscan', base },
    `?${new URLSearchParams(query)}`,
    z.object({ result: z.string() }),
  );
  if (!answer) throw invalid('Etherscan turned the request down');
  const { result } = answer.body;
  if (!result.startsWith('0x')) throw errorOf(result.replaceAll(key, '…'));
  return result;
}

/** EIP-7702 lets a wallet point at code, with this mark. It is a wallet all the same. */
const DELEGATION = '0xef0100';

/** Whether there is a contract at an address, which `getsourcecode` doesn't tell. */
export async function isContract(base: string, key: string, chainId: number, address: string) {
  const code = await askNode(base, key, chainId, { action: 'eth_getCode', address });
  return code !== '0x' && !code.startsWith(DELEGATION);
}

const EIP_1967_SLOT = '0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc';

/** The implementation that a standard proxy holds now. Etherscan's own record of it may lag behind an upgrade. */
export async function storedImplementation(base: string, key: string, chainId: number, address: string) {
  const call = { action: 'eth_getStorageAt', address, position: EIP_1967_SLOT };
  const word = (await askNode(base, key, chainId, call)).slice(2);
  return /^0*$/.test(word) ? undefined : `0x${word.padStart(40, '0').slice(-40)}`;
}
