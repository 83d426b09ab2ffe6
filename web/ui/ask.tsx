import { Fragment, type ReactNode } from 'react';
import { createStore, useStore } from './store.ts';

const asked = createStore<{ id: number; dialog: ReactNode }[]>([]);
let lastId = 0;

/** Shows a dialog from anywhere, and resolves to what it passes to `answer`. */
export function ask<Answer>(render: (answer: (value: Answer) => void) => ReactNode): Promise<Answer> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const dialog = render((value) => {
      asked.set(asked.get().filter((other) => other.id !== id));
      resolve(value);
    });
    asked.set([...asked.get(), { id, dialog }]);
  });
}

export function AskedDialogs() {
  return useStore(asked).map(({ id, dialog }) => <Fragment key={id}>{dialog}</Fragment>);
}
