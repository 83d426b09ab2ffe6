import type { ServiceError } from 'dynalite/db/index.js';

/** An error that the SDK raises under the name `type`. */
export function serviceError(type: string, message: string, details: object = {}): ServiceError {
  const body = { __type: `com.amazonaws.dynamodb.v20120810#${type}`, message, ...details };
  return Object.assign(new Error(message), { statusCode: 400, body });
}

export const validationError = (message: string) => serviceError('ValidationException', message);

export const isServiceError = (error: unknown): error is ServiceError =>
  error instanceof Error && 'statusCode' in error && 'body' in error;

export const hasType = (error: unknown, type: string): error is ServiceError =>
  isServiceError(error) && error.body.__type.endsWith(`#${type}`);
