import { anchorOf, type Location, splitFile } from '#shared/domain/location.ts';

/** `path` with those parameters that have a value. Slashes stay readable. */
function withQuery(path: string, query: Record<string, string | undefined> = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${String(new URLSearchParams(given)).replaceAll('%2F', '/')}` : path;
}

const project = (pid: string) => `/project/${encodeURIComponent(pid)}`;

/** `source` is a source's root id, and `file` a path in it. */
const code = (pid: string, query?: { source?: string; file?: string }) =>
  withQuery(`${project(pid)}/code`, query);

/** Every link in the app. The routes that answer them are in web/app/routes.tsx. */
export const paths = {
  home: '/',
  projects: '/projects',
  newProject: '/projects/new',
  incidents: '/incidents',
  schedule: '/schedule',
  templates: '/templates',
  admin: '/admin',
  adminTab: (tab: 'units' | 'restrictions' | 'settings' | 'sources' | 'reports' | 'activity') =>
    `/admin/${tab}`,
  account: '/account',
  person: (email: string) => `/people/${encodeURIComponent(email).replace('%40', '@')}`,
  notFound: '/404',
  signIn: (next: string) => withQuery('/signin', { next: next === '/' ? undefined : next }),
  project,
  code,
  location(pid: string, location: Location) {
    const { root, path } = splitFile(location.file);
    return code(pid, { source: root, file: path }) + anchorOf(location);
  },
  scope: (pid: string) => `${project(pid)}/scope`,
  /** Where a lead or an admin lets `email` attach a private source. */
  approval: (source: string, email: string) => withQuery('/approve', { source, email }),
  findings: (pid: string, query?: { fid?: string; view?: 'triage' | 'report' | 'review'; check?: string }) =>
    withQuery(`${project(pid)}/findings`, query),
  checks: (pid: string, query?: { tid?: string }) => withQuery(`${project(pid)}/checks`, query),
  report: (pid: string) => `${project(pid)}/report`,
  /** With `compare`, another version's number or "working", the difference between the two. */
  version: (pid: string, version: number, compare: number | string = '') =>
    withQuery(`${project(pid)}/report`, { version: String(version), compare: String(compare) }),
  activity: (pid: string) => `${project(pid)}/activity`,
};
