import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import type { Bucket } from '#shared/contracts/resources.ts';
import { type Blobs, SIGNED_URL_SECONDS } from './blobs.ts';
import { contentDisposition } from './content-disposition.ts';

const KEYS_PER_DELETE = 1000;

const isNamed = (error: unknown, ...names: string[]) => error instanceof Error && names.includes(error.name);

/**
 * S3 admits that a key is missing only to a caller who may list the bucket, and gives others 403. So every
 * grant to read comes with the right to list, and a 403 stays an error.
 */
function unlessMissing(error: unknown): undefined {
  if (!isNamed(error, 'NoSuchKey', 'NotFound')) throw error;
}

export function s3Blobs(config: S3ClientConfig, nameOf: (bucket: Bucket) => string): Blobs {
  const s3 = new S3Client({
    ...config,
    // By default the SDK signs an empty body's checksum into upload URLs, which no real upload matches.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
  const at = (bucket: Bucket, key: string) => ({ Bucket: nameOf(bucket), Key: key });

  async function open(bucket: Bucket, key: string, Range?: string) {
    const reply = await s3.send(new GetObjectCommand({ ...at(bucket, key), Range })).catch(unlessMissing);
    return reply?.Body as Readable | undefined;
  }

  async function size(bucket: Bucket, key: string) {
    const reply = await s3.send(new HeadObjectCommand(at(bucket, key))).catch(unlessMissing);
    return reply?.ContentLength;
  }

  return {
    size,
    stream: (bucket, key) => open(bucket, key),

    async get(bucket, key, range) {
      // HTTP has no empty range, and S3 answers a malformed one with the whole object.
      if (range?.size === 0) return (await size(bucket, key)) === undefined ? undefined : new Uint8Array();
      try {
        const body = await open(
          bucket,
          key,
          range && `bytes=${range.offset}-${range.offset + range.size - 1}`,
        );
        return body && (await buffer(body));
      } catch (error) {
        if (isNamed(error, 'InvalidRange')) return new Uint8Array();
        throw error;
      }
    },

    async list(bucket, prefix) {
      const keys: string[] = [];
      for await (const page of paginateListObjectsV2(
        { client: s3 },
        { Bucket: nameOf(bucket), Prefix: prefix },
      )) {
        keys.push(...(page.Contents ?? []).flatMap(({ Key }) => Key ?? []));
      }
      return keys;
    },

    async put(bucket, key, data) {
      await s3.send(
        new PutObjectCommand({ ...at(bucket, key), Body: data, ContentLength: Buffer.byteLength(data) }),
      );
    },

    async putFile(bucket, key, path) {
      const ContentLength = (await stat(path)).size;
      const Body = createReadStream(path);
      await s3
        .send(new PutObjectCommand({ ...at(bucket, key), Body, ContentLength }))
        .finally(() => Body.destroy());
    },

    async delete(bucket, keys) {
      for (let start = 0; start < keys.length; start += KEYS_PER_DELETE) {
        const Objects = keys.slice(start, start + KEYS_PER_DELETE).map((Key) => ({ Key }));
        const { Errors: [failed] = [] } = await s3.send(
          new DeleteObjectsCommand({ Bucket: nameOf(bucket), Delete: { Objects, Quiet: true } }),
        );
        if (failed) throw new Error(`S3 did not delete ${bucket}/${failed.Key}: ${failed.Message}`);
      }
    },

    async downloadUrl(bucket, key, as) {
      const command = new GetObjectCommand({
        ...at(bucket, key),
        ResponseContentType: as?.contentType,
        ResponseContentDisposition: as && contentDisposition(as.filename),
      });
      return getSignedUrl(s3, command, { expiresIn: SIGNED_URL_SECONDS });
    },

    async uploadUrl(bucket, key, bytes) {
      const command = new PutObjectCommand({ ...at(bucket, key), ContentLength: bytes });
      return getSignedUrl(s3, command, {
        expiresIn: SIGNED_URL_SECONDS,
        signableHeaders: new Set(['content-length']),
      });
    },
  };
}
