/** A request that a rule turns down. The API answers with `status` and `{reason, ...extra}`. */
export class Refusal extends Error {
  override name = 'Refusal';

  constructor(
    readonly status: number,
    reason: string,
    readonly extra: Record<string, unknown> = {},
  ) {
    super(reason);
  }
}

/** A service asks for a pause, as with a 429. */
export class RateLimited extends Error {
  override name = 'RateLimited';

  constructor(
    message: string,
    readonly seconds: number,
  ) {
    super(message);
  }
}

export const invalid = (reason: string) => new Refusal(400, reason);
export const unauthenticated = (reason: string) => new Refusal(401, reason);
export const forbidden = (reason: string) => new Refusal(403, reason);
export const notFound = (reason: string) => new Refusal(404, reason);
export const conflict = (reason: string, extra?: Record<string, unknown>) => new Refusal(409, reason, extra);
export const tooLarge = (reason: string) => new Refusal(413, reason);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The server could not be reached. Its status is 404, as specified, but nothing is known to be missing. */
export class NoResponse extends Refusal {
  constructor(override readonly cause: unknown) {
    super(404, 'No Response');
  }
}
