import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { contentDisposition } from '#functions/integrations/content-disposition.ts';
import type { Bucket } from '#shared/contracts/resources.ts';
import { forbidden, messageOf, notFound, Refusal } from '#shared/domain/common/refusal.ts';
import type { BlobFiles } from './files.ts';
import type { Ticket, Tickets } from './tickets.ts';

/** The path under which signed URLs are served. */
export const BLOB_PATH = '/blobs/';

/** May take an upload back and refuse it. It is told when the URL was signed. */
export type VetUpload = (bucket: Bucket, key: string, issued: number) => Promise<void>;

type TicketTo<Method> = Extract<Ticket, { method: Method }>;

async function download(files: BlobFiles, { bucket, key, as }: TicketTo<'GET'>, response: ServerResponse) {
  // Blobs hold clients' files and share the app's origin, so a browser must never render one.
  response.setHeader('Content-Type', as?.contentType ?? 'application/octet-stream');
  response.setHeader('Content-Security-Policy', "default-src 'none'; sandbox");
  const blob = await files.open(bucket, key);
  if (!blob) throw notFound('There is no such file');
  response.writeHead(200, {
    'Content-Disposition': as ? contentDisposition(as.filename) : 'attachment',
    'Content-Length': blob.size,
  });
  await pipeline(blob.content, response);
}

async function upload(files: BlobFiles, { bucket, key, size }: TicketTo<'PUT'>, request: IncomingMessage) {
  // Node holds a body to its Content-Length, and fails the stream when the connection ends short of it.
  if (request.headers['content-length'] !== String(size)) {
    throw forbidden(`This link takes exactly ${size} bytes, declared in Content-Length`);
  }
  // The connection must outlive a failed write, to carry the reason.
  await files.write(bucket, key, request.iterator({ destroyOnReturn: false }));
}

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  response.writeHead(error instanceof Refusal ? error.status : 500, { 'Content-Type': 'application/json' });
  response.end(JSON.stringify({ reason: messageOf(error) }));
}

/** Answers requests to signed URLs. It never rejects: a failure goes to the caller as `{reason}`. */
export const blobServer =
  (files: BlobFiles, tickets: Tickets, vet?: VetUpload) =>
  async (request: IncomingMessage, response: ServerResponse) => {
    try {
      response.setHeader('X-Content-Type-Options', 'nosniff');
      response.setHeader('Cache-Control', 'no-store');
      const ticket = tickets.verify(request.url?.slice(BLOB_PATH.length) ?? '');
      if (request.method !== ticket.method) throw forbidden(`This link is for ${ticket.method} only`);
      if (ticket.method === 'GET') return await download(files, ticket, response);
      await upload(files, ticket, request);
      await vet?.(ticket.bucket, ticket.key, ticket.issued);
      response.end();
    } catch (error) {
      // Many clients read no answer until they have sent their whole body.
      request.resume();
      refuse(response, error);
    }
  };
