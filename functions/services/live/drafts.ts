import * as Y from 'yjs';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying, type Write, write } from '#functions/store/commit.ts';
import { findings } from '#functions/store/findings.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import { type DraftKey, draftEdits, drafts, editsOfDraft } from '#functions/store/live.ts';
import { getReport, reportUnchanged } from '#functions/store/reports.ts';
import { text } from '#shared/domain/common/fields.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { type FieldConflict, isSame } from '#shared/domain/common/merge.ts';
import { invalid, notFound, Refusal, tooLarge } from '#shared/domain/common/refusal.ts';
import { mergeText } from '#shared/domain/common/three-way.ts';
import { deletedMeanwhile } from '#shared/domain/findings/finding-rules.ts';
import { type DraftSave, REPORT, type Texts, textsIn } from '#shared/domain/live/draft.ts';
import { rewrite, textsOfDoc } from '#shared/domain/live/shared-text.ts';

const bytesOf = (base64: string) => Buffer.from(base64, 'base64');
const base64Of = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

/** The subject's saved texts, and the check that holds a transaction to them. */
async function savedOf(
  host: Host,
  { pid, subject }: DraftKey,
): Promise<{ texts: Texts; rev: number; unchanged: Write }> {
  if (subject === REPORT) {
    const report = await getReport(host, pid);
    return { texts: textsIn(subject, report), rev: report.rev, unchanged: reportUnchanged(report) };
  }
  const finding = await findings.get(host, { pid, fid: subject });
  if (finding?.fid !== subject) throw notFound('Not exists');
  if (finding.deleted) throw deletedMeanwhile();
  return { texts: textsIn(subject, finding), rev: finding.rev, unchanged: findings.unchanged(finding) };
}

/** A draft with all its edits. One that has never been opened is blank, and descends from blank texts. */
async function load(host: Host, key: DraftKey) {
  // In this order: an edit's row goes only once the draft's own has it.
  const edits = await editsOfDraft(host, key);
  const stored = await drafts.get(host, key);
  const doc = new Y.Doc();
  doc.transact(() => {
    for (const update of [...(stored ? [stored.state] : []), ...edits.map((edit) => edit.update)])
      Y.applyUpdate(doc, bytesOf(update));
  });
  const id = stored?.id ?? timeOrderedId();

  /** Stores the document as it now stands, which makes the rows of its edits needless. */
  const fold = (base: Texts, writers: string[]): Write => ({
    ...drafts.save({
      ...key,
      id,
      state: base64Of(Y.encodeStateAsUpdate(doc)),
      base,
      writers,
      rev: (stored?.rev ?? 0) + 1,
    }),
    async afterCommit() {
      for (const some of chunksOf(edits, MAX_WRITES)) await write(host, some.map(draftEdits.remove));
    },
  });
  return { id, stored, edits, doc, fold };
}

/**
 * Brings into the draft what was saved past it, as through the API. A text where both changed the same line is left
 * as it is, for whoever saves it to settle. Returns the saved texts that the draft now descends from.
 */
function takeIn(doc: Y.Doc, saved: Texts, base: Texts = {}): Texts {
  const next = { ...saved };
  for (const [field, theirs] of Object.entries(saved)) {
    const [shared, from = ''] = [doc.getText(field), base[field]];
    if (theirs === from) continue;
    const merged = mergeText(from, shared.toString(), theirs);
    if (merged === undefined) next[field] = from;
    else rewrite(shared, merged);
  }
  return next;
}

/** A sync that finds this many rows of edits folds them into one. */
const FOLD_FROM = 50;

function stateVectorIn(has: string): Uint8Array {
  try {
    return Y.encodeStateVector(Y.decodeStateVector(bytesOf(has)));
  } catch {
    throw invalid('has: Not a Yjs state vector');
  }
}

/** What a caller with the state vector `has` lacks of a draft. The first call begins it from the saved texts. */
export const syncDraft = (host: Host, key: DraftKey, has?: string) =>
  retrying(async () => {
    const since = has ? stateVectorIn(has) : undefined;
    const saved = await savedOf(host, key);
    const { id, stored, edits, doc, fold } = await load(host, key);
    const base = takeIn(doc, saved.texts, stored?.base);
    const isSaved = isSame(textsOfDoc(key.subject, doc), saved.texts);
    const known = [...new Set([...(stored?.writers ?? []), ...edits.map(({ by }) => by)])];
    const writers = isSaved ? [] : known;
    if (!isSame(base, stored?.base) || edits.length >= FOLD_FROM || writers.length < known.length)
      await commit(host, [fold(base, writers), saved.unchanged]);
    return {
      id,
      writers,
      rev: saved.rev,
      update: base64Of(Y.encodeStateAsUpdate(doc, since)),
      has: base64Of(Y.encodeStateVector(doc)),
    };
  });

/** Anything else in a document, such as an embed, would shift positions between it and the editor. */
function isPlainText(update: string): boolean {
  try {
    return Y.decodeUpdate(bytesOf(update)).structs.every(
      (struct) =>
        !(struct instanceof Y.Item) ||
        struct.content instanceof Y.ContentString ||
        struct.content instanceof Y.ContentDeleted,
    );
  } catch {
    return false;
  }
}

/** Keys can't take a draft past its limit in any likely time, so only a paste is worth loading it for. */
const PASTE_BYTES = 16 * 1024;

async function checkSize(host: Host, key: DraftKey, update: string): Promise<void> {
  const { doc } = await load(host, key);
  Y.applyUpdate(doc, bytesOf(update));
  if (Y.encodeStateAsUpdate(doc).length > limits.recordBytes)
    throw tooLarge(`Together, the texts may not pass the limit of ${formatBytes(limits.recordBytes)}`);
}

/** Stores an edit, in a transaction that fails if the finding has been deleted. With no `update` it only checks. */
export async function editDraft(host: Host, key: DraftKey, id: string, by: string, update?: string) {
  if (update && !isPlainText(update)) throw invalid('update: Not a Yjs update of plain text');
  await retrying(async () => {
    const [saved, stored] = await Promise.all([savedOf(host, key), drafts.get(host, key)]);
    if (stored?.id !== id) throw new Refusal(409, 'This draft no longer exists', { replaced: true });
    if (!update) return;
    if (update.length > PASTE_BYTES) await checkSize(host, key, update);
    const edit = draftEdits.put({ ...key, id: timeOrderedId(), by, update });
    await commit(host, key.subject === REPORT ? [edit] : [edit, saved.unchanged]);
  });
}

/** Texts for an update to save, as a draft's or a suggestion's, and the writes that go with them. */
export interface Rewording {
  edits: Texts;
  writes: Write[];
  /** For `mergeEdits`, which refuses the update with them. */
  conflicts?: FieldConflict[];
}

/**
 * The texts of the draft for an update of `record` to save, and the writes that go with them. The server reads them
 * from the draft itself, so two people who save one draft never clash with each other.
 */
export async function savingDraft(
  host: Host,
  key: DraftKey,
  record: object,
  { combined }: DraftSave,
): Promise<Rewording> {
  const { stored, doc, fold } = await load(host, key);
  if (!stored) return { edits: {}, writes: [] };
  const saved = textsIn(key.subject, record);
  const base = takeIn(doc, saved, { ...stored.base, ...combined });
  const texts = textsOfDoc(key.subject, doc);

  const clashing = Object.keys(saved).filter((field) => base[field] !== saved[field]);
  const sidesOf = (field: string) => ({
    field,
    yours: texts[field],
    theirs: saved[field],
    base: base[field],
  });
  if (clashing.length > 0) return { edits: {}, writes: [], conflicts: clashing.map(sidesOf) };
  const edited = Object.entries(texts).filter(([field, value]) => value !== saved[field]);
  for (const [field, value] of edited) {
    const [issue] = text.safeParse(value).error?.issues ?? [];
    if (issue) throw invalid(`${field}: ${issue.message}`);
  }
  return { edits: Object.fromEntries(edited), writes: [fold(texts, [])] };
}
