import { handle } from '#functions/middleware/endpoint.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { isWhitelisted, may } from '#shared/domain/people/access.ts';

export const handler = handle(
  projectApi.check,
  async ({ host, user, query: { name, abbreviation, pid } }) => {
    async function hasAnother(list: string): Promise<boolean> {
      for await (const { record } of projectsOn(host, [list])({ expected: 2 }))
        if (record.pid !== pid && (!isWhitelisted(user) || may(user, 'view', record))) return true;
      return false;
    }
    return {
      name: name ? await hasAnother(lists.name(name)) : false,
      abbreviation: abbreviation ? await hasAnother(lists.abbreviation(abbreviation)) : false,
    };
  },
);
