import { z } from 'zod';
import { Location } from '#shared/domain/sources/location.ts';

/** A place where the code names an address. The check emits these, and the explorer is asked outside the runner. */
export const Mention = z.object({
  address: z.string().regex(/^0x[\da-fA-F]{40}$/),
  /** The variable that it is assigned to. */
  name: z.string().optional(),
  location: Location,
});
export type Mention = z.infer<typeof Mention>;
