import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { findingApi } from '#shared/contracts/finding.ts';
import { reportApi } from '#shared/contracts/report.ts';
import type { FieldConflict } from '#shared/domain/common/merge.ts';
import { type DraftSave, REPORT, type Texts, textsIn, textsOf } from '#shared/domain/live/draft.ts';
import { api } from '#web/api/client.ts';
import type { SharedDraft, Standing, Unsent } from '#web/api/live/shared-draft.ts';
import { useMe } from '#web/api/people.ts';
import { invalidate } from '#web/api/queries.ts';
import { DRAFT_PREFIX, draftKeys } from '#web/api/session.ts';
import { useUnsavedGuard } from '#web/ui/form/unsaved-guard.ts';
import { createStore, useStore } from '#web/ui/store.ts';
import { useChannel } from './presence.tsx';

const opening = createStore<Standing>({ status: 'opening', isOpen: false, writers: [] });
const noTexts = createStore<Texts>({});

/** Each visit has a key of its own, so that two tabs don't overwrite each other. Sending an edit twice is harmless. */
function shelfAt(prefix: string) {
  const own = prefix + Math.random().toString(36).slice(2);
  return {
    take: () =>
      draftKeys()
        .filter((key) => key.startsWith(prefix))
        .map((key): Unsent => {
          const kept = localStorage.getItem(key) ?? '{}';
          localStorage.removeItem(key);
          return JSON.parse(kept);
        }),
    keep(unsent: Unsent | undefined) {
      try {
        if (unsent) localStorage.setItem(own, JSON.stringify(unsent));
        else localStorage.removeItem(own);
      } catch {
        // The storage is full. The page asks before it closes with unsent edits.
      }
    },
  };
}

/** The texts of a finding or of the report, as everyone who edits them shares them. `saved` is the latest record. */
export function useSharedDraft(subject: string, saved: { pid: string; rev: number }, isWanted = true) {
  const { pid, rev } = saved;
  const channel = useChannel();
  const me = useMe().email;
  const [draft, setDraft] = useState<SharedDraft>();
  const [failure, setFailure] = useState<unknown>();
  if (failure) throw failure;

  useEffect(() => {
    if (!isWanted) return;
    let opened: SharedDraft | undefined;
    let isLeft = false;
    import('#web/api/live/shared-draft.ts').then(({ SharedDraft }) => {
      if (isLeft) return;
      const shelf = shelfAt(`${DRAFT_PREFIX}${me}.shared/${pid}/${subject}/`);
      opened = new SharedDraft({ api, channel, pid, subject, me, shelf });
      setDraft(opened);
    }, setFailure);
    return () => {
      isLeft = true;
      opened?.close();
    };
  }, [channel, pid, subject, me, isWanted]);
  useEffect(() => draft?.sync(), [rev]);

  const standing = useStore(draft?.standing ?? opening);
  // Without a socket, this is the only word of a colleague's save. With one, the record has come by then.
  const isBehind = (standing.rev ?? rev) > rev;
  useEffect(() => {
    const timer = isBehind
      ? setTimeout(invalidate, 1000, subject === REPORT ? reportApi.get : findingApi.list)
      : undefined;
    return () => clearTimeout(timer);
  }, [isBehind, subject]);
  const texts = draft?.texts ?? noTexts;
  const savedTexts = useMemo(() => textsIn(subject, saved), [subject, saved]);
  // As strings, so that a key renders nothing unless it changes one of them.
  const fieldsWhere = (holds: (text: string, field: string) => boolean) => () =>
    Object.keys(texts.get())
      .filter((field) => holds(texts.get()[field] ?? '', field))
      .join();
  const isDirty = Boolean(
    useSyncExternalStore(
      texts.subscribe,
      fieldsWhere((text, field) => text !== savedTexts[field]),
    ),
  );
  const filled = useSyncExternalStore(texts.subscribe, fieldsWhere(Boolean)).split(',');
  useUnsavedGuard(isDirty && standing.status !== 'live', { when: () => false });

  return {
    ...standing,
    subject,
    draft,
    texts,
    isDirty,
    filled,
    /** Nobody else's words would go if the draft were discarded. */
    isOwn: isDirty && standing.writers.length > 0 && standing.writers.every((writer) => writer === me),
    discard() {
      // Going back to an older save would take a colleague's saved words out of the draft.
      if (isBehind) return;
      for (const [field, text] of Object.entries(texts.get()))
        draft?.change(field, text, savedTexts[field] ?? '');
    },

    /**
     * Turns a form's patch into one that saves the draft too. A text in the patch is the outcome of a clash, and goes
     * into the draft, where colleagues may have typed on.
     */
    async saving<Patch extends object>(
      patch: Patch,
      clashes: FieldConflict[],
    ): Promise<Patch & { sharedDraft?: DraftSave }> {
      const combined: Texts = {};
      for (const { field, yours, theirs } of clashes.filter(({ field }) =>
        textsOf(subject).includes(field),
      )) {
        draft?.change(field, String(yours), String(Reflect.get(patch, field)));
        combined[field] = String(theirs);
      }
      await draft?.flush();
      const rest = Object.entries(patch).filter(([field]) => !textsOf(subject).includes(field));
      return {
        ...(Object.fromEntries(rest) as Patch),
        ...(standing.isOpen && { sharedDraft: { combined } }),
      };
    },
  };
}

export type Shared = ReturnType<typeof useSharedDraft>;
