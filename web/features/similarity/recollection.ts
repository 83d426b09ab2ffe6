import type { FunctionLines, RememberedFunction } from '#shared/domain/similarity/similarity.ts';

/** An earlier finding, with the function of the open file that it bears on. */
export type Recollection = RememberedFunction['memories'][number] & { on: FunctionLines };

export const titleOf = ({ finding }: Recollection) =>
  finding?.title ?? "A finding in a project that you can't open";
