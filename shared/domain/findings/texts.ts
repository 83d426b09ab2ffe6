import { z } from 'zod';
import { keysOf, text } from '#shared/domain/common/fields.ts';

interface FindingText {
  label: string;
  schema: z.ZodType<string>;
  /** Reports print it and the portal shows it. Otherwise it stays inside the firm. */
  seenByClients: boolean;
  /** A change needs a new review. */
  resetsReview: boolean;
  /** It is saved with a library entry, and so must suit any client. */
  goesToLibrary: boolean;
}

const joined = (value: unknown): unknown =>
  typeof value === 'object' && value !== null ? Object.values(value).map(joined).join('\n') : value;

/** Legacy descriptions may be a list or an object of paragraphs. */
const paragraphs = z.preprocess(joined, text);

/**
 * A finding's Markdown texts, in reading order. Its schema, the editor, review, the library, reports, the portal,
 * exports and spreadsheet imports all follow this table.
 */
export const findingTexts = {
  introduction: {
    label: 'Introduction',
    schema: text,
    seenByClients: true,
    resetsReview: false,
    goesToLibrary: true,
  },
  description: {
    label: 'Description',
    schema: paragraphs,
    seenByClients: true,
    resetsReview: true,
    goesToLibrary: true,
  },
  impact: { label: 'Impact', schema: text, seenByClients: true, resetsReview: false, goesToLibrary: true },
  reproduce: {
    label: 'Reproduction Steps',
    schema: text,
    seenByClients: true,
    resetsReview: false,
    goesToLibrary: true,
  },
  proofOfConcept: {
    label: 'Proof of Concept',
    schema: text,
    seenByClients: true,
    resetsReview: false,
    goesToLibrary: true,
  },
  recommendation: {
    label: 'Recommendation',
    schema: text,
    seenByClients: true,
    resetsReview: true,
    goesToLibrary: true,
  },
  alleviation: {
    label: 'Alleviation',
    schema: text,
    seenByClients: true,
    resetsReview: true,
    goesToLibrary: false,
  },
  context: {
    label: 'Context',
    schema: text,
    seenByClients: false,
    resetsReview: false,
    goesToLibrary: false,
  },
  notes: { label: 'Notes', schema: text, seenByClients: false, resetsReview: false, goesToLibrary: false },
} as const satisfies Record<string, FindingText>;

export type TextField = keyof typeof findingTexts;
export const textFields = keysOf(findingTexts);

type Trait = Exclude<keyof FindingText, 'label' | 'schema'>;
type TextWith<T extends Trait> = {
  [Field in TextField]: (typeof findingTexts)[Field][T] extends true ? Field : never;
}[TextField];

const textsWith = <T extends Trait>(trait: T) =>
  textFields.filter((field): field is TextWith<T> => findingTexts[field][trait]);

export const clientTexts = textsWith('seenByClients');
export const reviewedTexts = textsWith('resetsReview');
export const libraryTexts = textsWith('goesToLibrary');
export const internalTexts = textFields.filter((field) => !findingTexts[field].seenByClients);

/** An object with a value for each of `fields`, such as a schema's shape or a mask for `pick`. */
export const byText = <Field extends TextField, const Value>(
  fields: readonly Field[],
  value: (field: Field) => Value,
) => Object.fromEntries(fields.map((field) => [field, value(field)])) as Record<Field, Value>;

export const blankTexts = byText(textFields, (): string => '');

/** A finding, or a copy of one, that was stored before the table had all its present rows. */
export const withAllTexts = <Stored extends object>(stored: Stored): Stored => ({ ...blankTexts, ...stored });
