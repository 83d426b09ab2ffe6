/** The layout of keys, records and blobs. Raise it, with a migration, when stored data must change. */
export const FORMAT_VERSION = 1;
