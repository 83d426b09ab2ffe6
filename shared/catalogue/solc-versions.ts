/** The newest patch of each series of the Solidity compiler. */
const LAST_PATCH = { '0.8': 39, '0.7': 6, '0.6': 12, '0.5': 17, '0.4': 26 };

/** Every release from 0.4.0 on, newest first. */
export const solcVersions = Object.entries(LAST_PATCH).flatMap(([series, last]) =>
  Array.from({ length: last + 1 }, (_, index) => `${series}.${last - index}`),
);
