import { persistedStore } from '#web/ui/store.ts';

/** The bearer token, or null when signed out. Every tab follows it. */
export const sessionToken = persistedStore('assay.token');

/** Set from a sign-out until the next sign-in, at which the provider must ask who it is. */
export const signedOut = persistedStore('assay.signed-out');

/** Begins the key of each unsaved form that this browser keeps. */
export const DRAFT_PREFIX = 'assay.draft.';

export const draftKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX));
