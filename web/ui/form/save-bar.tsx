import { Button, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { type FieldValues, type UseFormReturn, useFormState } from 'react-hook-form';
import { Toolbar } from '#web/ui/page.tsx';
import { useUnsavedGuard } from './unsaved-guard.ts';

interface Props<Values extends FieldValues> {
  form: UseFormReturn<Values>;
  /** What the settings are for. */
  children: ReactNode;
}

/** Heads a page of settings, so that Save stays in view while they scroll. It guards unsaved edits too. */
export function SaveBar<Values extends FieldValues>({ form, children }: Props<Values>) {
  const { isDirty, isSubmitting } = useFormState({ control: form.control });
  useUnsavedGuard(isDirty);
  return (
    <Toolbar>
      <Span flex="1" color="fg.muted">
        {children}
      </Span>
      {isDirty && (
        <Button size="xs" onClick={() => form.reset()}>
          Discard
        </Button>
      )}
      <Button
        size="xs"
        type="submit"
        variant={isDirty ? 'solid' : 'outline'}
        loading={isSubmitting}
        disabled={!isDirty}
      >
        Save settings
      </Button>
    </Toolbar>
  );
}
