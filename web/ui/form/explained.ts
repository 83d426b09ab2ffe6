import { z } from 'zod';

/** `schema`, with one message for a person in place of zod's own, such as "expected number, received null". */
export const explained = <T>(schema: z.ZodType<T>, message: string) =>
  z.custom<T>((value) => schema.safeParse(value).success, message);
