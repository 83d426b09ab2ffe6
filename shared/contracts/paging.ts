import { z } from 'zod';
import { type Condition, minimise, respelt, type Spellings } from '#shared/domain/common/filter.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

export const NEXT_CURSOR_HEADER = 'x-next-cursor';

/** Part of a list. On the wire, `items` is the body and `cursor` the `X-Next-Cursor` header. */
export class Page<Item> {
  constructor(
    readonly items: Item[],
    readonly cursor?: string,
  ) {}
}

const filters = z
  .string()
  .describe('A condition as a JSON array, such as ["eq","status","ongoing"].')
  .transform((json, context): Condition | undefined => {
    try {
      return minimise(JSON.parse(json));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      context.addIssue(`Not JSON: ${messageOf(error)}`);
      return z.NEVER;
    }
  });

/** The wrapper applies it to whatever the handler returns. */
export const fields = z
  .string()
  .describe('The only fields to return, separated by commas or as a JSON array.')
  .transform((list): string[] => list.match(/\w+/g) ?? []);

export const pageQuery = z.object({
  cursor: z.string().max(2000).describe("The last reply's X-Next-Cursor header.").optional(),
  limit: z.coerce.number().int().min(1).max(10_000).optional(),
});
export type PageQuery = z.infer<typeof pageQuery>;

export const listQuery = pageQuery.extend({ filters: filters.optional(), fields: fields.optional() });
export type ListQuery = z.infer<typeof listQuery>;

/** `listQuery` for records in which these fields accept several spellings. */
export const listQueryWith = (spellings: Spellings) =>
  listQuery.extend({
    filters: filters.transform((condition) => condition && respelt(condition, spellings)).optional(),
  });
