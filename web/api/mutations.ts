import { useMutation } from '@tanstack/react-query';
import type { Input, Output } from '#shared/contracts/client.ts';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { toast } from '#web/ui/toast.tsx';
import { api } from './client.ts';
import { argumentsOf, invalidate } from './queries.ts';

export interface Outcomes<Result, Variables> {
  /** The toast after success. Without one, success is silent. */
  success?: string | ((result: Result) => string);
  /** The toast after failure, above the server's reason. */
  failure: string;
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
  if (success) toast.success(typeof success === 'string' ? success : success(result));
  void invalidate(...invalidates);
}

/** Any piece of work as a mutation with toasts. */
export const useAction = <Result, Variables = void>(
  mutationFn: (variables: Variables) => Promise<Result>,
  outcomes: Outcomes<Result, Variables>,
) =>
  useMutation({
    mutationFn,
    onSuccess: (result, variables) => succeed(outcomes, result, variables),
    onError: (error) => toast.failure(outcomes.failure, error),
  });

/** One call as a mutation: `mutate({ params, body })`. To edit a record that has a `rev`, see `useSave`. */
export const useApiMutation = <E extends Endpoint>(contract: E, outcomes: Outcomes<Output<E>, Input<E>>) =>
  useAction((input: Input<E>) => api.call(contract, ...argumentsOf(input)), outcomes);
