import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { SIGNED_URL_SECONDS } from '#functions/integrations/blobs.ts';
import { type LocalBlobs, openBlobs } from '#lib/local/blobs.ts';
import { blobsContract } from '#test/support/contract-suites/blobs.ts';
import { scratchFolder } from './scratch.ts';

let parent: string;
let folder: string;
let origin: string;
let blobs: LocalBlobs;
/** Resolves when the server is done with the latest request. */
let served: Promise<void>;

async function open() {
  blobs = await openBlobs({ folder, origin: () => origin });
}

beforeEach(async () => {
  parent = await scratchFolder();
  folder = join(parent, 'blobs');
  await open();
  const server = createServer((...exchange) => {
    served = blobs.serve(...exchange);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => server.close().closeAllConnections());
});

const textAt = async (key: string) => (await blobs.get('uploads', key))?.toString();
const unfinished = () => readdir(join(folder, 'unfinished'));
const answerOf = async (response: Response) => [response.status, (await response.json()).reason];

blobsContract(() => blobs);

describe('the folder', () => {
  it('holds any key, and lets none out', async () => {
    const keys = ['..', '../../out', '/rooted', 'a//b/', 'a\\..\\b', 'CON', 'nul\0', 'é', 'e\u0301'];
    keys.push('x'.repeat(1024), 'x/'.repeat(512));
    for (const key of keys) await blobs.put('uploads', key, key);
    for (const key of keys) expect(await textAt(key)).toBe(key);
    expect(await blobs.list('uploads', '')).toEqual(keys.sort());
    expect(await readdir(parent)).toEqual(['blobs']);
    expect((await readdir(folder)).sort()).toEqual(['signing-key', 'unfinished', 'uploads']);
  });

  it('lists exactly the keys under any prefix', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'A', '/', '.') });
    const keys = [...new Set(fc.sample(text, { seed: 1, numRuns: 80 }))].filter(Boolean).sort();
    await Promise.all(keys.map((key) => blobs.put('uploads', key, '')));
    await writeFile(join(folder, 'uploads', '.DS_Store'), '');
    const listsByPrefix = fc.asyncProperty(fc.constantFrom(...keys), fc.nat(10), async (key, length) => {
      const prefix = key.slice(0, length);
      expect(await blobs.list('uploads', prefix)).toEqual(keys.filter((other) => other.startsWith(prefix)));
    });
    await fc.assert(listsByPrefix, { seed: 1, numRuns: 60 });
  });

  it.each(['', '監'.repeat(342)])('refuses a key that S3 would refuse', async (key) => {
    await expect(blobs.put('uploads', key, '')).rejects.toThrow('1 to 1024 bytes');
    await expect(blobs.uploadUrl('uploads', key, 1)).rejects.toThrow('1 to 1024 bytes');
  });

  it('shows a reader one whole version while writers race', async () => {
    const versions = [...'abcdefgh'].map((letter, at) => letter.repeat(100_000 + at));
    await blobs.put('uploads', 'key', versions[0]);
    const writeThenRead = (version: string) => blobs.put('uploads', 'key', version).then(() => textAt('key'));
    for (const read of await Promise.all(versions.map(writeThenRead)))
      expect(versions.includes(read)).toBe(true);
  });

  it('keeps blobs and URLs across a restart, and clears what a crash left unfinished', async () => {
    await blobs.put('uploads', 'key', 'kept');
    const url = await blobs.downloadUrl('uploads', 'key');
    await writeFile(join(folder, 'unfinished', 'half'), 'ha');
    await open();
    expect(await (await fetch(url)).text()).toBe('kept');
    expect(await unfinished()).toEqual([]);
  });

  it('keeps its signing key private, and replaces one that is damaged', async () => {
    await writeFile(join(folder, 'signing-key'), '');
    await open();
    const { mode, size } = await stat(join(folder, 'signing-key'));
    expect([mode & 0o777, size]).toEqual([0o600, 32]);
  });
});

describe('signed URLs', () => {
  it('serves even a web page as an attachment that no browser renders', async () => {
    await blobs.put('uploads', 'page.html', '<h1>Hello</h1>');
    const { headers } = await fetch(await blobs.downloadUrl('uploads', 'page.html'));
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'content-length': '14',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringContaining('sandbox'),
    });
  });

  it('refuses a URL altered anywhere, or signed for another folder', async () => {
    await blobs.put('uploads', 'key', 'secret');
    const url = await blobs.downloadUrl('uploads', 'key');
    const start = url.lastIndexOf('/') + 1;
    const altered = Array.from(url.slice(start), (letter, at) =>
      [...url].with(start + at, letter === 'A' ? 'B' : 'A').join(''),
    );
    const stranger = await openBlobs({ folder: join(parent, 'other'), origin: () => origin });
    altered.push(
      url.slice(0, -1),
      `${url}.`,
      url.slice(0, start),
      await stranger.downloadUrl('uploads', 'key'),
    );
    for (const bad of altered)
      expect(await answerOf(await fetch(bad))).toEqual([403, 'This link is not valid']);
  });

  it('works until it expires', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    await blobs.put('uploads', 'key', 'secret');
    const url = await blobs.downloadUrl('uploads', 'key');
    vi.setSystemTime(Date.now() + SIGNED_URL_SECONDS * 1000 - 1);
    expect(await (await fetch(url)).text()).toBe('secret');
    vi.setSystemTime(Date.now() + 1);
    expect(await answerOf(await fetch(url))).toEqual([403, 'This link has expired']);
  });

  it('allows only the method that was signed', async () => {
    await blobs.put('uploads', 'key', 'old');
    const written = await fetch(await blobs.downloadUrl('uploads', 'key'), { method: 'PUT', body: 'new' });
    expect(await answerOf(written)).toEqual([403, 'This link is for GET only']);
    const read = await fetch(await blobs.uploadUrl('uploads', 'key', 3));
    expect(await answerOf(read)).toEqual([403, 'This link is for PUT only']);
    expect(await textAt('key')).toBe('old');
  });

  it.each([0, 20_000_000])('takes an upload of %i bytes', async (size) => {
    const body = randomBytes(size);
    const response = await fetch(await blobs.uploadUrl('uploads', 'key', size), { method: 'PUT', body });
    expect(response.status).toBe(200);
    expect(body.equals(await blobs.get('uploads', 'key'))).toBe(true);
  });

  it.each([
    ['shorter', 'abc'],
    ['far longer', 'x'.repeat(5_000_000)],
    ['of undeclared length', new Blob(['abcd']).stream()],
  ])('refuses an upload that is %s', async (_, body) => {
    const response = await fetch(await blobs.uploadUrl('uploads', 'key', 4), {
      method: 'PUT',
      body,
      duplex: 'half',
    });
    expect(await answerOf(response)).toEqual([403, expect.stringContaining('exactly 4 bytes')]);
    expect(await textAt('key')).toBeUndefined();
  });

  it('keeps nothing of an upload that is cut short', async () => {
    await blobs.put('uploads', 'key', 'old');
    const url = await blobs.uploadUrl('uploads', 'key', 100);
    const upload = request(url, { method: 'PUT', headers: { 'content-length': 100 } });
    upload.write('half');
    await expect.poll(unfinished, { timeout: 60_000 }).toHaveLength(1);
    await once(upload.destroy(), 'error');
    await served;
    expect(await unfinished()).toEqual([]);
    expect(await textAt('key')).toBe('old');
  });

  it('tells the uploader why the disk took nothing', async () => {
    await rm(join(folder, 'unfinished'), { recursive: true });
    const body = Buffer.alloc(5_000_000);
    const response = await fetch(await blobs.uploadUrl('uploads', 'key', body.length), {
      method: 'PUT',
      body,
    });
    expect(await answerOf(response)).toEqual([500, expect.stringContaining('ENOENT')]);
  });

  it('carries on after a download is abandoned', async () => {
    await blobs.put('uploads', 'key', Buffer.alloc(20_000_000));
    const response = await fetch(await blobs.downloadUrl('uploads', 'key'));
    await response.body.cancel();
    await expect(served).resolves.toBeUndefined();
  });
});
