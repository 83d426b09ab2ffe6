/** Parts a target or a reference from what is said about it. */
export const NOTE_MARK = ' — ';

/** Marks a result as Assay's own, for importing it again. */
export const FINGERPRINT_KEY = 'assay/v1';
