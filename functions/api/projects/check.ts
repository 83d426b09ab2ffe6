import { handle } from '#functions/middleware/endpoint.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { projectApi } from '#shared/contracts/project.ts';

export const handler = handle(projectApi.check, async ({ host, query: { name, abbreviation, pid } }) => {
  async function hasAnother(list: string): Promise<boolean> {
    for await (const { record } of projectsOn(host, [list])({ expected: 2 }))
      if (record.pid !== pid) return true;
    return false;
  }
  return {
    name: name ? await hasAnother(lists.name(name)) : false,
    abbreviation: abbreviation ? await hasAnother(lists.abbreviation(abbreviation)) : false,
  };
});
