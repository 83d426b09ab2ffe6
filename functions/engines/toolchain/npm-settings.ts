import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'ini';

type Settings = Record<string, unknown>;

function fromEnvironment(): Settings {
  const named = Object.entries(process.env).flatMap(([name, value]) => {
    const key = /^npm_config_(.+)/i.exec(name)?.[1];
    if (!key || !value) return [];
    return [[key.startsWith('//') ? key : key.toLowerCase().replace(/(?!^)_/g, '-'), value]];
  });
  return Object.fromEntries(named);
}

const atHome = (path: string) => path.replace(/^~(?=[/\\])/, homedir());

function fromFile(path: string): Settings {
  if (!existsSync(atHome(path))) return {};
  const text = readFileSync(atHome(path), 'utf8');
  return parse(text.replace(/\$\{(\w+)\??\}/g, (_, name) => process.env[name] ?? ''));
}

/**
 * The user's registries, their credentials, proxy and certificates, as pacote takes them. Only the
 * environment and the user's and the machine's npmrc count: one in the working folder may be a client's.
 */
export function npmSettings(): Settings {
  const environment = fromEnvironment();
  const user = { ...fromFile(String(environment.userconfig ?? '~/.npmrc')), ...environment };
  const prefix = String(user.prefix ?? dirname(dirname(process.execPath)));
  const all = { ...fromFile(String(user.globalconfig ?? join(prefix, 'etc/npmrc'))), ...user };
  const perRegistry = Object.entries(all).filter(([key]) => /^(@[^:]+:registry$|\/\/)/.test(key));
  return {
    ...Object.fromEntries(perRegistry),
    registry: all.registry,
    proxy: all.proxy || undefined,
    httpsProxy: all['https-proxy'] || undefined,
    noProxy: all.noproxy,
    strictSSL: String(all['strict-ssl']) !== 'false',
    ca: all.cafile ? readFileSync(atHome(String(all.cafile)), 'utf8') : all.ca,
    fetchRetries: Number(all['fetch-retries'] ?? 2),
  };
}
