import { extractImages, extractText } from 'unpdf';

/** The text of each page, with a newline after each printed line. */
export async function pdfText(bytes: Uint8Array): Promise<string[]> {
  // pdf.js takes over the buffer that it is given, so it gets a copy.
  const { text } = await extractText(new Uint8Array(bytes));
  return text;
}

/** The pixels of each picture on a page, which counts from 1. */
export function pdfPictures(bytes: Uint8Array, page: number) {
  // pdf.js needs this method of Node 21, and without it skips the pictures.
  ArrayBuffer.prototype.transferToFixedLength ??= function (length = this.byteLength) {
    const copy = new Uint8Array(length);
    copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
    return copy.buffer;
  };
  return extractImages(new Uint8Array(bytes), page);
}
