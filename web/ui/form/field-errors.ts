import type { FieldPath, FieldValues, UseFormReturn } from 'react-hook-form';
import { Refusal } from '#shared/domain/common/refusal.ts';

/**
 * Wraps a submit handler, so that a refusal such as "reviewer: Only a lead may…" shows beside the form's
 * field of that name. Any other failure is left to `FormError`.
 */
export const withFieldErrors =
  <Values extends FieldValues>(form: UseFormReturn<Values>, submit: (values: Values) => Promise<unknown>) =>
  async (values: Values) => {
    try {
      await submit(values);
    } catch (error) {
      const [, name = '', message] = (error instanceof Refusal && /^(\w+): (.+)/s.exec(error.message)) || [];
      if (values[name] === undefined) throw error;
      form.setError(name as FieldPath<Values>, { message }, { shouldFocus: true });
    }
  };
