/** Parts a target or a reference from what is said about it. */
export const NOTE_MARK = ' — ';

/** Marks a result as Assay's own, for importing it again. */
export const FINGERPRINT_KEY = 'assay/v1';

/** The same in Markdown, where a reader doesn't see it. */
export const identityComment = (identity: string) => `<!-- ${FINGERPRINT_KEY}: ${identity} -->`;
export const IDENTITY_COMMENT = /^<!-- assay\/v1: (\S+) -->$/;
