import { z } from 'zod';
import { getJson } from '#functions/integrations/outside.ts';
import { truncate } from '#shared/domain/common/format.ts';
import {
  addressesIn,
  builtWith,
  CompilerSettings,
  type Explorers,
  SourceMap,
  type Verified,
} from './verified.ts';

const Contract = z.object({
  sources: SourceMap,
  compilation: z
    .object({
      compilerSettings: CompilerSettings.optional(),
      language: z.string().nullish(),
      name: z.string().nullish(),
      compilerVersion: z.string().nullish(),
    })
    .nullish(),
  // Libraries that were linked after compiling, as Hardhat does it.
  runtimeBytecode: z
    .object({ transformationValues: z.object({ libraries: z.unknown().optional() }).nullish() })
    .nullish(),
  proxyResolution: z
    .object({
      implementations: z.array(z.object({ address: z.string() })).optional(),
      proxyResolutionError: z.object({ message: z.string().default('No reason given') }).nullish(),
    })
    .nullish(),
});

const FIELDS = 'sources,compilation,runtimeBytecode.transformationValues,proxyResolution';

/** Undefined for a contract that is not verified. */
export async function fromSourcify(
  { outside, chainId }: Explorers,
  address: string,
): Promise<Verified | undefined> {
  // 400 is its answer for a chain that it doesn't serve.
  const service = { name: 'Sourcify', base: outside.ASSAY_SOURCIFY_API, absent: [400, 404] };
  const answer = await getJson(service, `/v2/contract/${chainId}/${address}?fields=${FIELDS}`, Contract);
  if (!answer) return undefined;
  const { sources, compilation, runtimeBytecode, proxyResolution } = answer.body;
  const settings = compilation?.compilerSettings;
  const version = compilation?.compilerVersion ?? undefined;
  const failure = proxyResolution?.proxyResolutionError?.message;
  return {
    ...builtWith(settings),
    files: sources,
    name: compilation?.name ?? undefined,
    compiler: version && compilation?.language === 'Vyper' ? `vyper:${version}` : version,
    behind: addressesIn(proxyResolution?.implementations),
    unresolved:
      failure && `Sourcify could not tell whether ${address} is a proxy: "${truncate(failure, 200)}"`,
    libraries: addressesIn(settings?.libraries, runtimeBytecode?.transformationValues?.libraries),
  };
}
