import { z } from 'zod';
import type { CompilationUnit, CompiledSource } from '#functions/engines/solidity/compile/compilation.ts';
import { closureOf } from './split.ts';
import { withoutStumbles } from './stumbles.ts';

const LegacyRoot = z.looseObject({
  children: z
    .array(z.looseObject({ name: z.string(), id: z.number(), attributes: z.looseObject({}).optional() }))
    .default([]),
  name: z.literal('SourceUnit'),
});

const legacyRootOf = (source?: CompiledSource) => LegacyRoot.safeParse(source?.ast).data;

/**
 * A source's AST as Slither needs it. Up to 0.4.11, solc says neither which file an AST is, nor where its
 * imports lead, nor which contracts they bring in, and Slither can then read only a lone file.
 */
export function astForSlither(unit: CompilationUnit, name: string, source: CompiledSource): unknown {
  const root = legacyRootOf(source);
  if (!root) return unit.solcVersion.startsWith('0.4.') ? withoutStumbles(source.ast) : source.ast;
  const visible = [...closureOf(unit, [name])]
    .flatMap((file) => legacyRootOf(unit.sources[file])?.children ?? [])
    .filter((node) => node.name === 'ContractDefinition');
  const imports = source.imports.values();
  return {
    ...root,
    src: `0:${Buffer.byteLength(source.content)}:${source.id}`,
    attributes: {
      exportedSymbols: Object.fromEntries(visible.map(({ id, attributes }) => [attributes?.name, [id]])),
    },
    children: root.children.map((node) =>
      node.name === 'ImportDirective'
        ? { ...node, attributes: { ...node.attributes, absolutePath: imports.next().value } }
        : node,
    ),
  };
}
