import { copyFile, mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { type Worker, workers } from '#shared/contracts/workers.ts';
import { copyReportAssets } from './assets.ts';
import { nodeBundle, projectRoot } from './esbuild.ts';
import { addNativePackages, nativePackages } from './native.ts';
import { gatherOwnCode } from './own-code.ts';

/** A handler's path under `functions/`, without the extension. */
export const handlerOf = (contract: Endpoint | Worker) =>
  `${'trigger' in contract ? 'events' : 'api'}/${contract.id}`;

/** An output file and all that it imports, at once or lazily. */
function reachableFrom(entry: string, { outputs }: Metafile): Set<string> {
  const files = new Set([entry]);
  for (const file of files) {
    for (const { path, external } of outputs[file]?.imports ?? []) if (!external) files.add(path);
  }
  return files;
}

/** Every deployed handler, as `handlerOf` names it. */
export const deployedHandlers = [
  ...endpoints.filter(({ localOnly }) => !localOnly),
  ...Object.values(workers),
].map(handlerOf);

/** People wait for an endpoint's cold start, and not for a worker's. */
const isWaitedFor = (handler: string) => handler.startsWith('api/');

/**
 * Bundles handlers as `{folder}/{handler}/index.mjs`, with all the code that each needs beside it.
 *
 * Splitting does two jobs. Packages are generated once instead of once per handler, and a lazy import
 * stays a file of its own, which a cold start doesn't parse.
 */
export async function bundleHandlers(folder: string, handlers: string[]): Promise<void> {
  const own = resolve(folder, 'own');
  await gatherOwnCode(handlers.filter(isWaitedFor), own);
  const sourceOf = (handler: string) =>
    isWaitedFor(handler) ? join(own, `${handler}.js`) : `functions/${handler}.ts`;
  const nameOf = (handler: string) => handler.replaceAll('/', '.');

  const { metafile } = await build({
    ...nodeBundle,
    entryPoints: handlers.map((handler) => ({ in: sourceOf(handler), out: nameOf(handler) })),
    nodePaths: [join(projectRoot, 'node_modules')],
    outdir: join(folder, 'chunks'),
    outExtension: { '.js': '.mjs' },
    splitting: true,
    metafile: true,
    external: nativePackages,
  });
  const outputOf = new Map(Object.keys(metafile.outputs).map((file) => [basename(file, '.mjs'), file]));

  for (const handler of handlers) {
    const entry = outputOf.get(nameOf(handler));
    if (!entry) throw new Error(`esbuild made nothing of ${sourceOf(handler)}`);
    await mkdir(join(folder, handler), { recursive: true });
    await Promise.all(
      [...reachableFrom(entry, metafile)].map((file) =>
        copyFile(
          resolve(projectRoot, file),
          join(folder, handler, file === entry ? 'index.mjs' : basename(file)),
        ),
      ),
    );
  }
}

/** Every deployed handler, with the native code and assets that reports need. */
export async function bundleLambdas(folder: string): Promise<void> {
  await bundleHandlers(folder, deployedHandlers);
  const renderer = join(folder, handlerOf(workers.renderReport));
  await Promise.all([addNativePackages(renderer), copyReportAssets(renderer)]);
}
