import { persistedStore } from '#web/ui/store.ts';

/** The bearer token, or null when signed out. Every tab follows it. */
export const sessionToken = persistedStore('assay.token');
