import { createContext } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { isSame } from '#shared/domain/common/merge.ts';

/** True inside a form that is being saved and will then close. Its fields take no typing that would go with it. */
export const IsClosing = createContext(false);

/** By a form's `control`. */
const unfinished = new WeakMap<object, Set<Promise<boolean>>>();

/** Makes a form's save wait for `work`, such as an upload, and stop if it resolves to false. */
export function holdSave(control: object, work: Promise<boolean>): void {
  const held = unfinished.get(control) ?? new Set();
  unfinished.set(control, held.add(work));
  void work.finally(() => held.delete(work));
}

export const isHeld = (control: object) => Boolean(unfinished.get(control)?.size);

/** Whether all that the save waits for has succeeded. */
export async function released(control: object): Promise<boolean> {
  while (isHeld(control))
    if ((await Promise.all(unfinished.get(control) ?? [])).includes(false)) return false;
  return true;
}

/**
 * Call it as a save starts. The result resets the form to what was saved, but keeps as new edits whatever was typed
 * meanwhile, and says whether there were any.
 */
export function beginSave<Values extends FieldValues>(form: UseFormReturn<Values>) {
  const sent = structuredClone(form.getValues());
  return (saved: Values): boolean => {
    const typed = Object.entries(form.getValues()).filter(([field, value]) => !isSame(value, sent[field]));
    form.reset(saved);
    if (typed.length > 0) form.reset({ ...saved, ...Object.fromEntries(typed) }, { keepDefaultValues: true });
    return typed.length > 0;
  };
}
