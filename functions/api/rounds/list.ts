import { handle } from '#functions/middleware/endpoint.ts';
import { roundsOf } from '#functions/store/rounds.ts';
import { roundApi } from '#shared/contracts/round.ts';

export const handler = handle(roundApi.list, ({ host, project }) => roundsOf(host, project.pid));
