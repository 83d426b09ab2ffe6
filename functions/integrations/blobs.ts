import type { Readable } from 'node:stream';
import type { Bucket } from '#shared/contracts/resources.ts';

export interface Download {
  /** The name to save the file under. Any text: the implementation encodes it. */
  filename: string;
  contentType: string;
}

/** How long a signed URL works. */
export const SIGNED_URL_SECONDS = 3600;

/** S3 on AWS, a folder locally. A blob appears whole or not at all. */
export interface Blobs {
  /** Undefined when there is no such blob. */
  get(bucket: Bucket, key: string, range?: { offset: number; size: number }): Promise<Uint8Array | undefined>;
  stream(bucket: Bucket, key: string): Promise<Readable | undefined>;
  size(bucket: Bucket, key: string): Promise<number | undefined>;
  /** Every key that starts with `prefix`, in order. */
  list(bucket: Bucket, prefix: string): Promise<string[]>;
  put(bucket: Bucket, key: string, data: Uint8Array | string): Promise<void>;
  putFile(bucket: Bucket, key: string, path: string): Promise<void>;
  /** Keys that don't exist are no error. */
  delete(bucket: Bucket, keys: readonly string[]): Promise<void>;
  downloadUrl(bucket: Bucket, key: string, as?: Download): Promise<string>;
  /** Takes a PUT of exactly `size` bytes, and no other. */
  uploadUrl(bucket: Bucket, key: string, size: number): Promise<string>;
}
