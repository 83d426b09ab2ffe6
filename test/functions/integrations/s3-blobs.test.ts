import {
  CreateBucketCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  S3Client,
} from '@aws-sdk/client-s3';
import { mockClient } from 'aws-sdk-client-mock';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { SIGNED_URL_SECONDS } from '#functions/integrations/blobs.ts';
import { s3Blobs } from '#functions/integrations/s3-blobs.ts';
import { buckets } from '#shared/contracts/resources.ts';
import { blobsContract } from '#test/support/contract-suites/blobs.ts';
import { startMoto } from '#test/support/moto.ts';

const moto = await startMoto();
afterAll(moto.stop);

const nameOf = (bucket) => `assay-${bucket}`;
const blobs = s3Blobs(moto.config, nameOf);
for (const bucket of buckets)
  await new S3Client(moto.config).send(new CreateBucketCommand({ Bucket: nameOf(bucket) }));

blobsContract(() => blobs);

it('reads no bytes from a range that starts past the end', async () => {
  await blobs.put('sources', 'short', '0123');
  expect(await blobs.get('sources', 'short', { offset: 4, size: 2 })).toHaveLength(0);
});

it('does not take a missing bucket for a missing blob', async () => {
  await expect(s3Blobs(moto.config, () => 'never-made').get('sources', 'key')).rejects.toThrow('bucket');
});

// moto checks no signature, so these read the URL.
describe('an upload URL', () => {
  const queryFor = async (size) => new URL(await blobs.uploadUrl('uploads', 'key', size)).searchParams;

  it('signs the length, and expires', async () => {
    const query = await queryFor(8);
    expect(query.get('X-Amz-SignedHeaders')).toBe('content-length;host');
    expect(query.get('X-Amz-Expires')).toBe(String(SIGNED_URL_SECONDS));
  });

  it('holds no checksum, since the bytes are not known yet', async () => {
    expect(String(await queryFor(8))).not.toMatch(/checksum/i);
  });
});

describe('with the faults that moto cannot make', () => {
  function mockS3() {
    const s3 = mockClient(S3Client);
    onTestFinished(() => s3.restore());
    return s3;
  }

  it('does not take a refusal for a missing blob', async () => {
    const s3 = mockS3();
    s3.on(GetObjectCommand).rejects({ name: 'AccessDenied', message: 'Access Denied' });
    s3.on(HeadObjectCommand).rejects({ name: 'Forbidden', message: 'Forbidden' });

    await expect(blobs.get('sources', 'key')).rejects.toThrow('Access Denied');
    await expect(blobs.size('sources', 'key')).rejects.toThrow('Forbidden');
  });

  it('lists past an empty page', async () => {
    mockS3()
      .on(ListObjectsV2Command)
      .resolvesOnce({ Contents: [{ Key: 'a' }], NextContinuationToken: '1' })
      .resolvesOnce({ NextContinuationToken: '2' })
      .resolvesOnce({ Contents: [{ Key: 'b' }] });

    expect(await blobs.list('sources', '')).toEqual(['a', 'b']);
  });

  it('deletes a thousand keys at a time', async () => {
    const s3 = mockS3();
    s3.on(DeleteObjectsCommand).resolves({});
    const keys = Array.from({ length: 2001 }, (_, index) => `key-${index}`);
    await blobs.delete('sources', keys);

    const batches = s3.calls().map(({ args }) => args[0].input.Delete.Objects.map(({ Key }) => Key));
    expect(batches.map(({ length }) => length)).toEqual([1000, 1000, 1]);
    expect(batches.flat()).toEqual(keys);
  });

  it('throws when a delete fails inside HTTP 200', async () => {
    mockS3()
      .on(DeleteObjectsCommand)
      .resolves({ Errors: [{ Key: 'b', Message: 'Internal error' }] });

    await expect(blobs.delete('sources', ['a', 'b'])).rejects.toThrow('sources/b: Internal error');
  });
});
