import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { parseAst } from 'vite';
import { nodeBundle, projectRoot } from './esbuild.ts';

const pure = (value: string) => `/* @__PURE__ */ (() => (${value}))()`;

/**
 * A bundler must keep `z.object(…)` whether or not anything uses it, and an object whole. Nothing in `shared/` has
 * side effects, so this marks each constant as pure, and exports each contract alone too, as `todoApi_create`.
 */
function shakeable(source: string): string {
  const constants = parseAst(source, { lang: 'ts' })
    .body.map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node))
    .flatMap((node) => (node?.type === 'VariableDeclaration' ? node.declarations : []));
  const textOf = ({ start, end }: { start: number; end: number }) => source.slice(start, end);

  return constants.reduceRight((text, { id, init }) => {
    if (!init || init.type === 'ArrowFunctionExpression') return text;
    const contracts = init.type === 'ObjectExpression' && textOf(id).endsWith('Api') ? init.properties : [];
    const alone = contracts
      .filter((contract) => contract.type === 'Property')
      .map(({ key, value }) => `\nexport const ${textOf(id)}_${textOf(key)} = ${pure(textOf(value))};`);
    return text.slice(0, init.start) + pure(textOf(init)) + text.slice(init.end) + alone.join('');
  }, source);
}

/** Has a handler import its own contract alone, without its siblings and their schemas. */
function withContractAlone(source: string): string {
  const [call, api, name] = /\bhandle\(\s*(\w+Api)\.(\w+)/.exec(source) ?? [];
  const [, path] = new RegExp(`\\b${api}\\b[^}]*} from ('[^']+')`).exec(source) ?? [];
  if (!call || !path) return source;
  return `${source.replace(call, `handle(${api}_${name}`)}\nimport { ${api}_${name} } from ${path};`;
}

const rewrites = { 'shared/': shakeable, 'functions/api/': withContractAlone };

const unusedSchemas: Plugin = {
  name: 'unused-schemas',
  setup: (build) =>
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const [, rewrite] =
        Object.entries(rewrites).find(([folder]) => path.startsWith(join(projectRoot, folder))) ?? [];
      return rewrite && { contents: rewrite(await readFile(path, 'utf8')), loader: 'ts' };
    }),
};

/** Leaves out the AWS clients that load on first use, and the error classes, which must be the same on both sides of them. */
const lazyClients: Plugin = {
  name: 'lazy-clients',
  setup: (build) =>
    build.onResolve({ filter: /^[.#].*\.ts$/ }, ({ path, kind, importer, resolveDir }) => {
      const file = path.startsWith('#') ? join(projectRoot, path.slice(1)) : join(resolveDir, path);
      const isClient = kind === 'dynamic-import' && importer.endsWith('aws-host.ts');
      return {
        path: file,
        external: isClient || file === join(projectRoot, 'shared/domain/common/refusal.ts'),
      };
    }),
};

/**
 * Writes the part of our own code that each handler uses as one file, `{outdir}/{handler}.js`, with packages left as
 * imports. Otherwise a cold start would open some seventy shared chunks, and build every schema in them.
 */
export async function gatherOwnCode(
  handlers: string[],
  sourceOf: (handler: string) => string,
  outdir: string,
): Promise<void> {
  await build({
    ...nodeBundle,
    entryPoints: handlers.map((handler) => ({
      in: join(projectRoot, sourceOf(handler)),
      out: handler,
    })),
    outdir,
    packages: 'external',
    minifyWhitespace: false,
    banner: {},
    plugins: [lazyClients, unusedSchemas],
  });
}
