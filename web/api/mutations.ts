import { useMutation } from '@tanstack/react-query';
import type { Input, Output } from '#shared/contracts/client.ts';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { toast } from '#web/ui/toast.tsx';
import { api } from './client.ts';
import { argumentsOf, invalidate } from './queries.ts';

export interface Outcomes<Result, Variables> {
  /** The toast after success. Without one, success is silent. */
  success?: string | ((result: Result, variables: Variables) => string);
  /** The toast after failure, above the server's reason. */
  failure: string | ((variables: Variables) => string);
  /** Contracts whose queries are refetched after success. */
  invalidates?: Endpoint[];
  onSuccess?: (result: Result, variables: Variables) => void;
}

/** Announces a success, and refreshes what it changed. */
export function succeed<Result, Variables>(
  { success, invalidates = [], onSuccess }: Outcomes<Result, Variables>,
  result: Result,
  variables: Variables,
) {
  onSuccess?.(result, variables);
  if (success) toast.success(typeof success === 'string' ? success : success(result, variables));
  void invalidate(...invalidates);
}

export const fail = <Result, Variables>(
  { failure }: Outcomes<Result, Variables>,
  error: unknown,
  variables: Variables,
) => toast.failure(typeof failure === 'string' ? failure : failure(variables), error);

/** Any piece of work as a mutation with toasts. */
export const useAction = <Result, Variables = void>(
  mutationFn: (variables: Variables) => Promise<Result>,
  outcomes: Outcomes<Result, Variables>,
) =>
  useMutation({
    mutationFn,
    onSuccess: (result, variables) => succeed(outcomes, result, variables),
    onError: (error, variables) => fail(outcomes, error, variables),
  });

/** One call as a mutation: `mutate({ params, body })`. To edit a record that has a `rev`, see `useSave`. */
export const useApiMutation = <E extends Endpoint>(contract: E, outcomes: Outcomes<Output<E>, Input<E>>) =>
  useAction((input: Input<E>) => api.call(contract, ...argumentsOf(input)), outcomes);
