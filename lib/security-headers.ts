/**
 * The headers of every page, on both hosts. `extraConnectOrigins` are where signed blob URLs point, when
 * that is not the page's own origin.
 */
export function securityHeaders(extraConnectOrigins: string[]): Record<string, string> {
  const policy = {
    'default-src': ["'none'"],
    // Graphviz is WebAssembly. This allows no evaluation of JavaScript.
    'script-src': ["'self'", "'wasm-unsafe-eval'"],
    'font-src': ["'self'"],
    // Emotion and CodeMirror write style elements at run time.
    'style-src': ["'self'", "'unsafe-inline'"],
    // No remote images: one in a finding's Markdown would tell its host who reads the finding, and when.
    'img-src': ["'self'", 'data:', 'blob:'],
    'connect-src': ["'self'", ...extraConnectOrigins],
    'base-uri': ["'none'"],
    'form-action': ["'self'"],
    'frame-ancestors': ["'none'"],
  };
  return {
    'content-security-policy': Object.entries(policy)
      .map(([directive, sources]) => [directive, ...sources].join(' '))
      .join('; '),
    'cross-origin-opener-policy': 'same-origin',
    'permissions-policy': 'camera=(), geolocation=(), microphone=()',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'DENY',
  };
}
