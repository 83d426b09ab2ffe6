import { z } from 'zod';
import { getJson } from '#functions/integrations/outside.ts';
import { CompilerSettings, SourceMap, type Verified } from './verified.ts';

const Contract = z.object({
  sources: SourceMap,
  compilation: z
    .object({
      compilerSettings: CompilerSettings.optional(),
      name: z.string().nullish(),
      compilerVersion: z.string().nullish(),
    })
    .nullish(),
  proxyResolution: z
    .object({ implementations: z.array(z.object({ address: z.string() })).optional() })
    .nullish(),
});

/** Undefined for a contract that is not verified. */
export async function fromSourcify(
  base: string,
  chainId: number,
  address: string,
): Promise<Verified | undefined> {
  const path = `/v2/contract/${chainId}/${address}?fields=sources,compilation,proxyResolution`;
  const contract = (await getJson({ name: 'Sourcify', base }, path, Contract))?.body;
  return (
    contract && {
      files: contract.sources,
      remappings: contract.compilation?.compilerSettings?.remappings ?? [],
      implementation: contract.proxyResolution?.implementations?.[0]?.address,
      facets: contract.proxyResolution?.implementations?.slice(1).map((facet) => facet.address),
      name: contract.compilation?.name ?? undefined,
      compiler: contract.compilation?.compilerVersion ?? undefined,
    }
  );
}
