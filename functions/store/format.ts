import { entity } from './entity.ts';
import type { Row } from './rows.ts';

/** The layout of keys, records and blobs. Raise it, with a migration, when stored data must change. */
export const FORMAT_VERSION = 2;

export interface Format {
  version: number;
  /** A restore has begun and not finished, so the other rows are not whole. */
  restoring?: true;
}

const KEY = { pk: 'firm', sk: 'format' };

export const formats = entity<Format>({ table: 'auth', key: () => KEY });

export const isFormatRow = ({ pk, sk }: Row) => pk?.S === KEY.pk && sk?.S === KEY.sk;
