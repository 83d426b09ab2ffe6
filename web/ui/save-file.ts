/** The browser reads the blob some time after the click, and never says when it is done. */
const KEEP_BLOB_MS = 60_000;

/** Hands `blob` to the browser as a download. */
export function saveFile(name: string, blob: Blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}
