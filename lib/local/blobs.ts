import { open } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join, resolve } from 'node:path';
import type { Blobs } from '#functions/integrations/blobs.ts';
import { openDisk } from './blobs/disk.ts';
import { blobFiles, checkKey } from './blobs/files.ts';
import { BLOB_PATH, blobServer, type VetUpload } from './blobs/serve.ts';
import { openTickets, type Ticket } from './blobs/tickets.ts';

export { BLOB_PATH };

export interface LocalBlobs extends Blobs {
  /** Answers a request whose path starts with `BLOB_PATH`. */
  serve(request: IncomingMessage, response: ServerResponse): Promise<void>;
}

interface Options {
  folder: string;
  /** Where `serve` is reached. A function, since the port may be known only once the server listens. */
  origin: () => string;
  vetUpload?: VetUpload;
}

/** Opens the blobs in a folder that no other process is using: it clears away unfinished writes. */
export async function openBlobs({ folder, origin, vetUpload }: Options): Promise<LocalBlobs> {
  const root = resolve(folder);
  const disk = await openDisk(root);
  const files = blobFiles(root, disk);
  const tickets = await openTickets(join(root, 'signing-key'), disk);

  async function urlOf(ticket: Ticket): Promise<string> {
    checkKey(ticket.key);
    return origin() + BLOB_PATH + tickets.issue(ticket);
  }

  return {
    get: files.read,
    stream: async (bucket, key) => (await files.open(bucket, key))?.content,
    size: files.size,
    list: files.list,
    put: (bucket, key, data) => files.write(bucket, key, typeof data === 'string' ? Buffer.from(data) : data),
    async putFile(bucket, key, path) {
      const source = await open(path);
      await files.write(bucket, key, source.createReadStream()).finally(() => source.close());
    },
    delete: files.delete,
    downloadUrl: (bucket, key, as) => urlOf({ method: 'GET', bucket, key, as }),
    uploadUrl: (bucket, key, size) => urlOf({ method: 'PUT', bucket, key, size }),
    serve: blobServer(files, tickets, vetUpload),
  };
}
