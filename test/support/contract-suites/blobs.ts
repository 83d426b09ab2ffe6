import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import type { Blobs } from '#functions/integrations/blobs.ts';

/**
 * What every implementation of `Blobs` promises. `setup` runs before each test, and may give the same
 * buckets each time: a test keeps to a prefix of its own.
 */
export function blobsContract(setup: () => Blobs | Promise<Blobs>) {
  describe('the contract of blobs', () => {
    let blobs: Blobs;
    let prefix: string;
    let key: string;

    beforeEach(async () => {
      blobs = await setup();
      prefix = `${randomUUID()}/`;
      key = `${prefix}blob`;
    });

    async function textAt(at: string, range?: { offset: number; size: number }) {
      const data = await blobs.get('sources', at, range);
      return data && Buffer.from(data).toString();
    }

    async function putEach(names: string[]) {
      for (const name of names) await blobs.put('sources', prefix + name, name);
    }

    const namesUnder = async (start: string) =>
      (await blobs.list('sources', prefix + start)).map((found) => found.slice(prefix.length));

    it('gives back the bytes that were put, whole or as a stream', async () => {
      const data = randomBytes(300_000);
      await blobs.put('sources', key, data);
      expect(data.equals(await blobs.get('sources', key))).toBe(true);
      expect(data.equals(await buffer(await blobs.stream('sources', key)))).toBe(true);
    });

    it('stores text as UTF-8, and sizes it in bytes', async () => {
      await blobs.put('sources', key, 'é監🔒');
      expect(await textAt(key)).toBe('é監🔒');
      expect(await blobs.size('sources', key)).toBe(9);
    });

    it('tells an empty blob from a missing one', async () => {
      expect(await blobs.get('sources', key)).toBeUndefined();
      expect(await blobs.get('sources', key, { offset: 0, size: 1 })).toBeUndefined();
      expect(await blobs.stream('sources', key)).toBeUndefined();
      expect(await blobs.size('sources', key)).toBeUndefined();
      await blobs.put('sources', key, '');
      expect(await textAt(key)).toBe('');
      expect(await blobs.size('sources', key)).toBe(0);
    });

    it('replaces a blob whole', async () => {
      await blobs.put('sources', key, 'the longer first version');
      await blobs.put('sources', key, 'second');
      expect(await textAt(key)).toBe('second');
    });

    it.each([
      ['from the start', 0, 3, '012'],
      ['in the middle', 4, 2, '45'],
      ['that runs past the end', 8, 10, '89'],
      ['of no bytes, as an empty file in a pack is', 4, 0, ''],
      ['of no bytes at the very end', 10, 0, ''],
    ])('reads a range %s', async (_, offset, size, expected) => {
      await blobs.put('sources', key, '0123456789');
      expect(await textAt(key, { offset, size })).toBe(expected);
    });

    it('copies a file, which is then free to go', async () => {
      const folder = await mkdtemp(join(tmpdir(), 'assay-'));
      onTestFinished(() => rm(folder, { recursive: true }));
      const data = randomBytes(300_000);
      await writeFile(join(folder, 'pack'), data);
      await blobs.putFile('sources', key, join(folder, 'pack'));
      await rm(join(folder, 'pack'));
      expect(data.equals(await blobs.get('sources', key))).toBe(true);
    });

    it('stores nothing for a file that is missing', async () => {
      await expect(blobs.putFile('sources', key, join(tmpdir(), randomUUID()))).rejects.toThrow('ENOENT');
      expect(await blobs.size('sources', key)).toBeUndefined();
    });

    it('keeps buckets apart', async () => {
      await blobs.put('reports', key, 'report');
      expect(await textAt(key)).toBeUndefined();
      expect(await namesUnder('')).toEqual([]);
    });

    it('keeps apart keys that differ in case, or of which one is a folder of the other', async () => {
      const names = ['Pair', 'pair', 'pair/a b+c&d=é#?.sol'];
      await putEach(names);
      for (const name of names) expect(await textAt(prefix + name)).toBe(name);
      expect(await namesUnder('')).toEqual(names);
    });

    it('lists the keys that start with any text, in order', async () => {
      await putEach(['b', 'a/2', 'ab', 'a/10', 'a/deep/er/still/deeper/1', 'a-']);
      expect(await namesUnder('a')).toEqual(['a-', 'a/10', 'a/2', 'a/deep/er/still/deeper/1', 'ab']);
      expect(await namesUnder('a/')).toEqual(['a/10', 'a/2', 'a/deep/er/still/deeper/1']);
      expect(await namesUnder('a/deep/er/still/deeper/')).toEqual(['a/deep/er/still/deeper/1']);
      expect(await namesUnder('c/')).toEqual([]);
    });

    it('deletes the keys named, whether or not they exist', async () => {
      await putEach(['a', 'a/1', 'b']);
      await blobs.delete('sources', [`${prefix}a`, `${prefix}b`, `${prefix}never/there`]);
      await blobs.delete('sources', []);
      expect(await namesUnder('')).toEqual(['a/1']);
    });

    it('takes an upload at a signed URL', async () => {
      const url = await blobs.uploadUrl('sources', key, 8);
      expect((await fetch(url, { method: 'PUT', body: Buffer.from('uploaded') })).status).toBe(200);
      expect(await textAt(key)).toBe('uploaded');
    });

    it('serves a download under the name and type asked for', async () => {
      await blobs.put('reports', key, '%PDF');
      const as = { filename: 'Audit v1.pdf', contentType: 'application/pdf' };
      const response = await fetch(await blobs.downloadUrl('reports', key, as));
      expect(await response.text()).toBe('%PDF');
      expect(response.headers.get('content-type')).toBe('application/pdf');
      expect(response.headers.get('content-disposition')).toBe('attachment; filename="Audit v1.pdf"');
    });

    it('answers 404 at the URL of a missing blob', async () => {
      expect((await fetch(await blobs.downloadUrl('reports', key))).status).toBe(404);
    });
  });
}
