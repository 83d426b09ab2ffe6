import { chakra, type HTMLChakraProps } from '@chakra-ui/react';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useRef } from 'react';
import {
  type DefaultValues,
  type FieldValues,
  type UseFormReturn,
  useForm,
  useFormState,
} from 'react-hook-form';
import type { z } from 'zod';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter, type DialogProps } from '#web/ui/dialog.tsx';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf, toast } from '#web/ui/toast.tsx';
import { plainMessage } from './plain-message.ts';
import { IsClosing, isHeld, released } from './saving.ts';
import { confirmDiscard, useUnsavedGuard } from './unsaved-guard.ts';

/** A form that a domain schema validates. Those schemas take any legacy input, but a form holds today's values. */
export const useZodForm = <Values extends FieldValues>(
  schema: z.ZodType<Values>,
  defaultValues: NoInfer<DefaultValues<Values>>,
) =>
  useForm<Values>({
    resolver: zodResolver(schema as z.ZodType<Values, Values>, { error: plainMessage }),
    defaultValues,
  });

interface Submittable<Values extends FieldValues> {
  form: UseFormReturn<Values>;
  /** If it rejects, `FormError` shows the reason. */
  onSubmit: (values: Values) => unknown;
}

interface FormProps<Values extends FieldValues>
  extends Submittable<Values>,
    Omit<HTMLChakraProps<'form'>, 'onSubmit'> {
  /** For a form outside a dialog. Not called when the key closes a list or a dialog within it. */
  onEscape?: () => void;
  /** It takes typing during a save, and `onSubmit` keeps that, as with `beginSave`. Otherwise it is read-only meanwhile. */
  staysOpen?: boolean;
}

/** Ctrl+Enter or ⌘+Enter submits it from any field. */
export function Form<Values extends FieldValues>({
  form,
  onSubmit,
  onEscape,
  staysOpen,
  ...rest
}: FormProps<Values>) {
  const { isSubmitting } = useFormState({ control: form.control });
  const submit = form.handleSubmit(async (values) => {
    try {
      await onSubmit(values);
    } catch (error) {
      form.setError('root.server', { message: reasonOf(error) });
    }
  });
  const isWaiting = useRef(false);

  async function submitAfterUploads(element: HTMLFormElement) {
    isWaiting.current = true;
    toast.warning('This is saved as soon as its files are uploaded');
    const isWhole = await released(form.control);
    isWaiting.current = false;
    // The user may have cancelled meanwhile.
    if (!element.isConnected) return;
    if (isWhole) await submit();
    else form.setError('root.server', { message: 'A file was not uploaded, so nothing has been saved yet' });
  }

  return (
    <IsClosing value={isSubmitting && !staysOpen}>
      <chakra.form
        noValidate
        display="flex"
        flexDirection="column"
        gap="4"
        onSubmit={(event) => {
          // React would bubble it out of a dialog's portal, into a form behind.
          event.stopPropagation();
          event.preventDefault();
          if (isSubmitting || isWaiting.current) return;
          void (isHeld(form.control) ? submitAfterUploads(event.currentTarget) : submit(event));
        }}
        onKeyDown={(event) => {
          if (
            event.key === 'Escape' &&
            onEscape &&
            !event.defaultPrevented &&
            !event.nativeEvent.isComposing
          ) {
            event.preventDefault();
            onEscape();
          }
          if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
          event.stopPropagation();
          event.preventDefault();
          event.currentTarget.requestSubmit();
        }}
        {...rest}
      />
    </IsClosing>
  );
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

/** Why the server refused the last submission. */
export function FormError<Values extends FieldValues>({ form }: { form: UseFormReturn<Values> }) {
  const message = useFormState({ control: form.control }).errors.root?.server?.message;
  if (!message) return null;
  return (
    <div ref={reveal}>
      <Notice tone="error">{message}</Notice>
    </div>
  );
}

interface FormDialogProps<Values extends FieldValues>
  extends Submittable<Values>,
    Omit<DialogProps, 'children'> {
  /** The submit button's label. */
  action: string;
  children: ReactNode;
}

/** A form in a dialog, which asks before it drops what was typed. `onSubmit` closes it when it is done. */
export function FormDialog<Values extends FieldValues>({
  form,
  onSubmit,
  action,
  onClose,
  children,
  ...dialog
}: FormDialogProps<Values>) {
  const { isDirty, isSubmitting } = useFormState({ control: form.control });
  // Nothing behind a dialog can be clicked, but the browser's Back button can.
  useUnsavedGuard(isDirty, { when: ({ historyAction }) => historyAction === 'POP' });
  async function close() {
    if (!isDirty || (await confirmDiscard())) onClose();
  }
  return (
    <Dialog onClose={close} {...dialog}>
      <Form form={form} onSubmit={onSubmit} gap="0" minH="0">
        <DialogBody>
          {children}
          <FormError form={form} />
        </DialogBody>
        <DialogFooter>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="solid" loading={isSubmitting}>
            {action}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
