export const githubUrl = (path, ref) => `https://github.com/${path}/tree/${ref}`;

/** Creates a project of `by` alone with the source at `url`, and resolves once its fetch has ended. */
export async function fetchedProject(assay, url, by = 'auditor') {
  const caller = assay[by];
  const { pid, sources } = await caller.post('/api/project/create', { name: 'Fetched', sources: [{ url }] });
  const [{ sid }] = sources;
  await assay.idle();
  const ask = (query) => caller.get(`/api/source/${sid}?request=${query}`);
  return {
    pid,
    sid,
    snapshot: () => ask('check'),
    paths: async () => (await ask('list')).map(({ path }) => path),
    read: async (path) => (await ask(`read&file=${encodeURIComponent(path)}`)).content,
  };
}

/** Tries to create a project with one source. */
export const attach = (caller, source) =>
  caller.send('POST', '/api/project/create', { name: 'Attached', sources: [source] });
