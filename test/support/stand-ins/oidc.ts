import { createHash, randomBytes } from 'node:crypto';
import { OAuth2Server } from 'oauth2-mock-server';

/** An OpenID Connect provider on loopback, which signs in whoever it was last told to. */
export async function startProvider() {
  const server = new OAuth2Server();
  await server.issuer.keys.generate('RS256');
  await server.start(0, '127.0.0.1');
  server.issuer.url = `http://127.0.0.1:${server.address().port}`;
  let claims = {};
  server.service.on('beforeTokenSigning', ({ payload }) => Object.assign(payload, claims));

  return {
    issuer: server.issuer.url,
    service: server.service,
    vouchFor(next) {
      claims = next;
    },
    /** The browser's part of the code flow. */
    async authorize({ authorizationUrl, clientId }) {
      const [verifier, nonce] = [randomBytes(32).toString('hex'), 'once'];
      const redirectUri = 'https://assay.example.com/signin';
      const query = new URLSearchParams({
        response_type: 'code',
        client_id: clientId,
        redirect_uri: redirectUri,
        nonce,
        code_challenge: createHash('sha256').update(verifier).digest('base64url'),
        code_challenge_method: 'S256',
      });
      const { headers } = await fetch(`${authorizationUrl}?${query}`, { redirect: 'manual' });
      return {
        code: new URL(headers.get('location')).searchParams.get('code'),
        verifier,
        nonce,
        redirectUri,
      };
    },
    stop: () => server.stop(),
  };
}
