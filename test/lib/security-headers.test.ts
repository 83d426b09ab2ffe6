import { expect, it } from 'vitest';
import { securityHeaders } from '#lib/security-headers.ts';

const directives = (origins) => securityHeaders(origins)['content-security-policy'].split('; ');

it('lets a page load scripts, fonts and images from no other origin', () => {
  expect(directives([])).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "script-src 'self' 'wasm-unsafe-eval'",
      "font-src 'self'",
      "img-src 'self' data: blob:",
    ]),
  );
});

it('opens connections, and nothing else, to the extra origins', () => {
  expect(
    directives(['https://blobs.example.com']).filter((directive) => directive.includes('example.com')),
  ).toEqual(["connect-src 'self' https://blobs.example.com"]);
});
