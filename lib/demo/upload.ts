import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { create as createTar } from 'tar';
import { assetFolder } from '#functions/programs.ts';
import type { Client } from '#shared/contracts/client.ts';
import { uploadApi } from '#shared/contracts/source.ts';

/** Gives a project or a quote some `entries` of the demo's code folder, and resolves to the source's id. */
export async function uploadCode(
  client: Client,
  pid: string,
  name: string,
  entries: string[],
  rename = (path: string) => path,
): Promise<string> {
  const archive = await buffer(
    createTar(
      {
        cwd: assetFolder('demo-code'),
        gzip: true,
        portable: true,
        noMtime: true,
        onWriteEntry: (entry) => Object.assign(entry, { path: rename(entry.path) }),
      },
      entries,
    ),
  );
  const { id, url } = await client.call(uploadApi.create, {
    params: { pid },
    body: { name: `${name}.tar.gz`, size: archive.length },
  });
  await fetch(url, { method: 'PUT', body: new Uint8Array(archive) });
  let upload = await client.call(uploadApi.complete, { params: { pid, id } });
  while (!upload.sid) {
    if (upload.error) throw new Error(upload.error);
    await sleep(25);
    upload = await client.call(uploadApi.get, { params: { pid, id } });
  }
  return upload.sid;
}
