import { copyFile, mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { handlerPlaceOf } from '#shared/contracts/subjects.ts';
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

/**
 * Bundles handlers as `{folder}/{handler}/index.mjs`, with all the code that each needs beside it.
 *
 * Splitting does two jobs. Packages are generated once instead of once per handler, and a lazy import
 * stays a file of its own, which a cold start doesn't parse.
 */
async function bundle(folder: string, handlers: string[], sourceOf: (handler: string) => string) {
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

/** People wait for these to start. They are bundled apart from the workers, whose needs would cut the chunks finer. */
export async function bundleEndpoints(folder: string): Promise<void> {
  const handlers = endpoints.filter(({ localOnly }) => !localOnly).map(handlerOf);
  const own = resolve(folder, 'own');
  await gatherOwnCode(
    handlers,
    (handler) => {
      const { subject, file } = handlerPlaceOf(handler.slice(4) as Endpoint['id']);
      return `functions/api/${subject}/${file}.ts`;
    },
    own,
  );
  await bundle(folder, handlers, (handler) => join(own, `${handler}.js`));
}

/** With the native code and assets that reports need. */
async function bundleWorkers(folder: string): Promise<void> {
  await bundle(folder, Object.values(workers).map(handlerOf), (handler) => `functions/${handler}.ts`);
  const renderer = join(folder, handlerOf(workers.renderReport));
  await Promise.all([addNativePackages(renderer), copyReportAssets(renderer)]);
}

export async function bundleLambdas(folder: string): Promise<void> {
  await bundleEndpoints(folder);
  await bundleWorkers(folder);
}
