import { useNavigate, useSearchParams } from 'react-router';

/**
 * Filters and selections kept in the query string, so that colleagues can share them. `set` changes some
 * parameters without adding to the history; an empty value removes one.
 */
export function useUrlState() {
  const [params] = useSearchParams();
  const navigate = useNavigate();

  function set(changes: Record<string, string | undefined>) {
    // From the address bar rather than `params`, which lags behind when two changes come close together.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    void navigate({ search: String(next) }, { replace: true, flushSync: true });
  }

  return [params, set] as const;
}
