import { authApi } from '#shared/contracts/auth.ts';
import { overviewApi } from '#shared/contracts/overview.ts';
import { firmApi, userApi } from '#shared/contracts/people.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import type { User } from '#shared/domain/people/people.ts';
import { firmLabels, userLabels } from '#shared/domain/people/people-labels.ts';
import { api } from '#web/api/client.ts';
import { useMe } from '#web/api/people.ts';
import { setCached, useApi } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';

export interface Directory {
  firm: Firm;
  /** By name. */
  users: User[];
}

/** The firm and its users as one query, for `Loaded`. */
export function useDirectory() {
  const firm = useApi(firmApi.get, {});
  const users = useApi(
    userApi.list,
    {},
    { select: (all) => all.toSorted((a, b) => a.name.localeCompare(b.name)) },
  );
  return {
    data: firm.data && users.data && { firm: firm.data, users: users.data },
    error: firm.error ?? users.error,
    refetch: () => Promise.all([firm.refetch(), users.refetch()]),
  };
}

/** The queries that show users. */
export const showUsers = [userApi.list, userApi.colleagues, authApi.me, overviewApi.schedule];

export const useSaveUser = (email: string) =>
  useSave<User, User>({
    send: (body) => api.call(userApi.update, { params: { email }, body }),
    labels: userLabels,
    success: 'User Updated',
    failure: 'User Update Failed',
    invalidates: showUsers,
  }).save;

export const useSaveFirm = (success: string) =>
  useSave<Firm, Firm>({
    send: (body) => api.call(firmApi.update, { body }),
    labels: firmLabels,
    success,
    failure: 'Settings Update Failed',
    invalidates: showUsers,
    onSuccess: (firm) => setCached(firmApi.get, {}, firm),
  }).save;

/** Only a super-admin may change a super-admin. */
export function useMayChange() {
  const { superadmin } = useMe();
  return (user: User) => superadmin || !user.superadmin;
}

/** For a save that no form waits on. Its failure has been shown as a toast already. */
export const unawaited = (saving: Promise<unknown>) => void saving.catch(() => undefined);

export const optionsOfPeople = (users: User[]) =>
  users.filter(({ disabled }) => !disabled).map(({ email, name }) => ({ value: email, label: name }));
