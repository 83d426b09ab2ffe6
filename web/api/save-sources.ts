import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { projectWording } from '#shared/domain/activity/change-values.ts';
import type { Engagement, Owner } from '#shared/domain/projects/engagement.ts';
import type { Source } from '#shared/domain/sources/source.ts';
import { api } from './client.ts';
import { cacheEngagement, useEngagement } from './project.ts';
import { quoteUpdate } from './quote.ts';
import { useSave } from './save.ts';
import { projectUpdate, useShown } from './save-project.ts';

interface Sources {
  sources: Source[];
}

/** How to read and change the sources of a project or a quote, and what follows from a change. */
export const sourcesOf = ({ pid, qid }: Owner) => ({
  ...(qid ? quoteUpdate : projectUpdate),
  onSuccess: cacheEngagement,
  read: (): Promise<Engagement> =>
    qid ? api.call(quoteApi.get, { params: { qid } }) : api.call(projectApi.get, { params: { pid } }),
  send: (body: Partial<Sources> & { rev: number }): Promise<Engagement> =>
    qid
      ? api.call(quoteApi.update, { params: { qid }, body })
      : api.call(projectApi.update, { params: { pid }, body }),
});

/** `useSave` for the sources of the open project or quote. */
export const useSaveSources = () =>
  useSave<Sources, Engagement>({
    ...sourcesOf(useEngagement()),
    labels: { sources: 'Sources' },
    show: useShown(projectWording()),
  });
