import { useSyncExternalStore } from 'react';

/** A value that lives outside React. */
export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<T>(initial: T): Store<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      if (value === current) return;
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A store in localStorage, which the browser's other tabs share. */
export function persistedStore(key: string): Store<string | null> {
  const store = createStore(localStorage.getItem(key));
  addEventListener('storage', () => store.set(localStorage.getItem(key)));
  return {
    ...store,
    set(value) {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
      store.set(value);
    },
  };
}

export const useStore = <T>(store: Store<T>) => useSyncExternalStore(store.subscribe, store.get);
