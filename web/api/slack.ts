import { slackApi } from '#shared/contracts/slack.ts';
import { useApi } from './queries.ts';

/** Undefined until it is known. */
export const useSlackConnected = () =>
  useApi(slackApi.status, { query: {} }, { staleTime: 60_000 }).data?.connected;
