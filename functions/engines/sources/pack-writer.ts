import { closeSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';

export const CHUNK_BYTES = 1024 * 1024;

/** Exactly `size` bytes of an open file, in chunks. */
export function* readRange(fd: number, offset: number, size: number): Generator<Buffer> {
  for (let done = 0; done < size; ) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - done));
    const read = readSync(fd, chunk, 0, chunk.length, offset + done);
    if (read === 0) throw new Error(`The file ends ${size - done} bytes early`);
    done += read;
    yield chunk.subarray(0, read);
  }
}

/**
 * Appends to a pack through one buffer. It is synchronous because thousands of small files spend longer
 * waiting for the thread pool than being written; callers yield between chunks.
 */
export class PackWriter {
  private readonly fd: number;
  private readonly buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  private buffered = 0;
  private written = 0;

  constructor(path: string) {
    this.fd = openSync(path, 'w+', 0o600);
  }

  get size(): number {
    return this.written + this.buffered;
  }

  append(chunk: Buffer): void {
    for (let done = 0; done < chunk.length; ) {
      const copied = chunk.copy(this.buffer, this.buffered, done);
      done += copied;
      this.buffered += copied;
      if (this.buffered === this.buffer.length) this.flush();
    }
  }

  read(offset: number, size: number): Iterable<Buffer> {
    this.flush();
    return readRange(this.fd, offset, size);
  }

  truncate(size: number): void {
    this.flush();
    ftruncateSync(this.fd, size);
    this.written = size;
  }

  flush(): void {
    for (let done = 0; done < this.buffered; ) {
      done += writeSync(this.fd, this.buffer, done, this.buffered - done, this.written + done);
    }
    this.written += this.buffered;
    this.buffered = 0;
  }

  close(): void {
    closeSync(this.fd);
  }
}
