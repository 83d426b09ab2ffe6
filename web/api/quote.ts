import { use } from 'react';
import { activityApi } from '#shared/contracts/activity.ts';
import { type QuotePatch, quoteApi } from '#shared/contracts/quote.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { quoteWording } from '#shared/domain/activity/change-values.ts';
import { type Quote, quoteLabels } from '#shared/domain/quotes/quote.ts';
import { api } from './client.ts';
import { cacheEngagement, QuoteContext } from './project.ts';
import { useSave } from './save.ts';
import { useShown } from './save-project.ts';

/** The quote whose tab is open. */
export function useQuote() {
  const quote = use(QuoteContext);
  if (!quote) throw new Error('useQuote needs a route under the quote layout');
  return quote;
}

/** The outcomes of any change to a quote. Its repositories decide its scope and checks. */
export const quoteUpdate = {
  success: 'Quote Updated',
  failure: 'Quote Update Failed',
  onSuccess: cacheEngagement,
  invalidates: [quoteApi.list, activityApi.ofProject, scopeApi.list, taskApi.list],
};

/** `useSave` for a quote. */
export function useSaveQuote(qid: string) {
  return useSave<QuotePatch, Quote>({
    ...quoteUpdate,
    labels: quoteLabels,
    show: useShown(quoteWording),
    send: (body) => api.call(quoteApi.update, { params: { qid }, body }),
  });
}
