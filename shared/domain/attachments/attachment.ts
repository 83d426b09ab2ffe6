import { z } from 'zod';
import { requiredLine, rev } from '#shared/domain/common/fields.ts';

/** A file on a project: evidence, or an image pasted into a finding or the report. */
export const Attachment = z.object({
  pid: z.string(),
  id: z.string(),
  name: requiredLine(255),
  size: z.int(),
  /** Judged by its first bytes, never by its name. Anything but a raster image is just a download. */
  contentType: z.string(),
  /** Only format 1 stored `removed`, and its migration erases those. */
  status: z.enum(['uploading', 'stored', 'removed']),
  /** The finding that it is evidence for. */
  fid: z.string().optional(),
  /** While it uploads: the picture that it is an edit of, and whose place it takes. */
  replaces: z.string().optional(),
  /** When an edit last took its place. */
  edited: z.int().optional(),
  creator: z.string(),
  created: z.int(),
  rev,
});
export type Attachment = z.infer<typeof Attachment>;

const SCHEME = 'attachment:';

/** How Markdown refers to an attachment: `![name](attachment:ID)`. */
export const attachmentUrl = (id: string) => SCHEME + id;

export const attachmentIdIn = (url: string) =>
  url.startsWith(SCHEME) ? url.slice(SCHEME.length) : undefined;

export const SNIFFED_BYTES = 12;

const imageSignatures = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^47494638/],
  ['image/webp', /^52494646.{8}57454250/],
] as const;

/** SVG and HTML can hold scripts, so they never get a type that a browser would show. */
export function contentTypeOf(firstBytes: Uint8Array): string {
  const hex = Array.from(firstBytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return imageSignatures.find(([, signature]) => signature.test(hex))?.[0] ?? 'application/octet-stream';
}

export const isImage = ({ contentType }: Pick<Attachment, 'contentType'>) => contentType.startsWith('image/');
