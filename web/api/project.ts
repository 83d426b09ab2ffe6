import { createContext, use } from 'react';
import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { may, type ProjectAction } from '#shared/domain/people/access.ts';
import { type Engagement, isQuote, type Owner } from '#shared/domain/projects/engagement.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { useMe } from './people.ts';
import { invalidate, setCached } from './queries.ts';

export const ProjectContext = createContext<Project | undefined>(undefined);

/** The project whose tab is open. */
export function useProject(): Project {
  const project = use(ProjectContext);
  if (!project) throw new Error('useProject needs a route under the project layout');
  return project;
}

export const QuoteContext = createContext<(Quote & Owner) | undefined>(undefined);

/** A project or a quote, which names itself as the records under it do. */
export type OpenEngagement = Engagement & Owner;

/** The project or quote whose tab is open, for the features that serve both. */
export function useEngagement(): OpenEngagement {
  const engagement = use(QuoteContext) ?? use(ProjectContext);
  if (!engagement) throw new Error('useEngagement needs a route under the project or quote layout');
  return engagement;
}

/** Whether the user may do this on the open project or quote. */
export const useMay = (action: ProjectAction) => may(useMe(), action, useEngagement());

/** Shows the project or quote that a save returned. */
export function cacheEngagement(saved: Engagement) {
  if (isQuote(saved)) setCached(quoteApi.get, { params: { qid: saved.qid } }, saved);
  else setCached(projectApi.get, { params: { pid: saved.pid } }, saved);
}

export const cacheProject: (project: Project) => void = cacheEngagement;

export const refreshEngagement = () => invalidate(projectApi.get, quoteApi.get);
