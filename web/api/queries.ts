import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import type { Arguments, Input, ItemOf, Output } from '#shared/contracts/client.ts';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { api, queryClient } from './client.ts';

type Options<Data, Selected> = Omit<UseQueryOptions<Data, Error, Selected>, 'queryKey' | 'queryFn'>;

/** Keys match partially, so `{ params: { pid } }` names every query of a contract on that project. */
export const keyOf = (contract: Endpoint, input: object = {}) => [contract.id, input];

/** TypeScript can't resolve `Arguments` while the contract is generic. */
export const argumentsOf = <E extends Endpoint>(input: Input<E>, signal?: AbortSignal) =>
  [{ ...input, signal }] as unknown as Arguments<E>;

/** One call as a query: `useApi(projectApi.get, { params: { pid } })`. */
export const useApi = <E extends Endpoint, Selected = Output<E>>(
  contract: E,
  input: Input<E>,
  options?: Options<Output<E>, Selected>,
) =>
  useQuery({
    queryKey: keyOf(contract, input),
    queryFn: ({ signal }) => api.call(contract, ...argumentsOf(input, signal)),
    ...options,
  });

/** A whole list as a query, following its cursors. */
export const useApiList = <E extends Endpoint, Selected = ItemOf<E>[]>(
  contract: E,
  input: Input<E>,
  options?: Options<ItemOf<E>[], Selected>,
) =>
  useQuery({
    queryKey: keyOf(contract, input),
    queryFn: ({ signal }) => api.all(contract, ...argumentsOf(input, signal)),
    ...options,
  });

/** Refetches what is on screen from these contracts, and marks the rest of their data stale. */
export const invalidate = (...contracts: Endpoint[]) =>
  Promise.all(contracts.map((contract) => queryClient.invalidateQueries({ queryKey: keyOf(contract) })));

/** Shows what a save returned, as the answer to the query with exactly this input. */
export const setCached = <E extends Endpoint>(contract: E, input: Input<E>, data: Output<E>) =>
  queryClient.setQueryData<unknown>(keyOf(contract, input), data);
