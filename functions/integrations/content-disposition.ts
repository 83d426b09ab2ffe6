const KEPT_AS_IS = /[\w.~-]/;

/** RFC 8187. `encodeURIComponent` leaves `'()*` alone, and throws on half a surrogate pair. */
function percentEncode(text: string): string {
  return Array.from(Buffer.from(text), (byte) => {
    const character = String.fromCharCode(byte);
    return KEPT_AS_IS.test(character) ? character : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  }).join('');
}

/** The header that makes a browser save a response under `filename`, which may be any text. */
export function contentDisposition(filename: string): string {
  // Direction overrides go too: they can make one file extension read as another.
  const name = filename.replace(/[\p{Cc}\p{Bidi_Control}/\\]/gu, '_');
  const ascii = name.replace(/[^ -~]|["%]/gu, '_');
  const header = `attachment; filename="${ascii}"`;
  return ascii === name ? header : `${header}; filename*=UTF-8''${percentEncode(name)}`;
}
