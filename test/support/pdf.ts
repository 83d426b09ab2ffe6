import { extractText } from 'unpdf';

/** The text of each page, with a newline after each printed line. */
export async function pdfText(bytes: Uint8Array): Promise<string[]> {
  // pdf.js takes over the buffer that it is given, so it gets a copy.
  const { text } = await extractText(new Uint8Array(bytes));
  return text;
}
