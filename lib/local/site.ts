import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { notFound, Refusal } from '#shared/domain/common/refusal.ts';

const contentTypes = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.ico', 'image/x-icon'],
  ['.woff', 'font/woff'],
  ['.woff2', 'font/woff2'],
]);

/** The bundle's own files: those at its top, and those under /assets/, whose names hold their hashes. */
const BUNDLE_FILE = /^\/(assets\/)?\w[\w.-]*\.\w+$/;

/** Serves the web bundle. Any other path is a page of the app, and gets index.html. */
export async function serveSite(
  folder: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') throw new Refusal(405, 'The API is under /api/');
  const [path = ''] = (request.url ?? '').split('?');
  const file = BUNDLE_FILE.test(path) ? path : '/index.html';
  const content = await readFile(join(folder, file)).catch(() => {
    throw notFound(
      file === '/index.html' ? 'The web app is not built. Run "npm run build"' : `There is no ${file}`,
    );
  });
  response.setHeader('content-type', contentTypes.get(extname(file)) ?? 'application/octet-stream');
  response.setHeader(
    'cache-control',
    file.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
  );
  response.end(content);
}
