import { copyFile, mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { type Worker, workers } from '#shared/contracts/workers.ts';
import { copyReportAssets } from './assets.ts';
import { nodeBundle, projectRoot } from './esbuild.ts';
import { addNativePackages, nativePackages } from './native.ts';

/** A handler's path under `functions/`, without the extension. */
export const handlerOf = (contract: Endpoint | Worker) =>
  `${'trigger' in contract ? 'events' : 'api'}/${contract.id}`;

const sourceOf = (handler: string) => `functions/${handler}.ts`;

/** An output file and all that it imports, at once or lazily. */
function reachableFrom(entry: string, { outputs }: Metafile): Set<string> {
  const files = new Set([entry]);
  for (const file of files) {
    for (const { path, external } of outputs[file]?.imports ?? []) if (!external) files.add(path);
  }
  return files;
}

/**
 * Bundles every deployed handler as `{folder}/{handlerOf(contract)}/index.mjs`, with all that it needs beside it.
 *
 * Splitting does two jobs. Shared code is generated once instead of once per handler, and a lazy import
 * stays a file of its own, which a cold start doesn't parse.
 */
export async function bundleLambdas(folder: string): Promise<void> {
  const handlers = [...endpoints.filter(({ localOnly }) => !localOnly), ...Object.values(workers)].map(
    handlerOf,
  );
  const { metafile } = await build({
    ...nodeBundle,
    entryPoints: handlers.map((handler) => ({ in: sourceOf(handler), out: handler.replaceAll('/', '.') })),
    outdir: join(folder, 'chunks'),
    outExtension: { '.js': '.mjs' },
    splitting: true,
    metafile: true,
    external: nativePackages,
  });
  const outputOf = new Map(
    Object.entries(metafile.outputs).map(([file, { entryPoint }]) => [entryPoint, file]),
  );

  for (const handler of handlers) {
    const entry = outputOf.get(sourceOf(handler));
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

  const renderer = join(folder, handlerOf(workers.renderReport));
  await Promise.all([addNativePackages(renderer), copyReportAssets(renderer)]);
}
