import { persistedStore } from './store.ts';

/** "light" or "dark". Anything else follows the system. */
export const colorMode = persistedStore('assay.theme');

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function apply() {
  const mode = colorMode.get();
  const dark = mode === 'dark' || (mode !== 'light' && systemIsDark.matches);
  document.documentElement.className = dark ? 'dark' : 'light';
}

apply();
colorMode.subscribe(apply);
systemIsDark.addEventListener('change', apply);
