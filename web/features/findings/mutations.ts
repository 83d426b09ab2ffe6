import { type FindingDraft, type FindingPatch, findingApi } from '#shared/contracts/finding.ts';
import {
  type Finding,
  type FindingFields,
  findingLabels,
  findingStatuses,
  type Review,
  type Triage,
} from '#shared/domain/finding.ts';
import { countOf } from '#shared/domain/format.ts';
import { severities } from '#shared/domain/severity.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { useProject } from '#web/api/project.ts';
import { invalidate } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';
import { toast } from '#web/ui/toast.tsx';
import { cacheFindings } from './queries.ts';

type Key = Pick<Finding, 'pid' | 'fid'>;

/** The endpoint saves per-project documents too, but answers a finding's fid with a finding. */
const update = ({ pid, fid }: Key, body: FindingPatch) =>
  api.call(findingApi.update, { params: { pid, fid }, body }) as Promise<Finding>;

/** The server's rules may overrule what was asked for, which must not pass unnoticed. */
function warnOfRules(saved: Finding, asked: Partial<FindingFields>) {
  const overruled = [
    asked.severity && saved.severity && asked.severity !== saved.severity && severities[saved.severity].label,
    asked.status && asked.status !== saved.status && findingStatuses[saved.status].label,
  ].filter(Boolean);
  if (overruled.length > 0)
    toast.warning(`Its category's rules made this finding ${overruled.join(' and ')}`);
}

export function useCreateFinding() {
  const { pid } = useProject();
  return useAction(
    (body: FindingDraft) => api.call(findingApi.create, { params: { pid }, body }) as Promise<Finding>,
    {
      success: '1 Finding Created',
      failure: 'Finding Creation Failed',
      onSuccess(saved, asked) {
        cacheFindings(pid, [saved]);
        warnOfRules(saved, asked);
      },
    },
  ).mutateAsync;
}

export const useSaveFinding = (key: Key) =>
  useSave<FindingFields, Finding>({
    send: (patch) => update(key, patch),
    labels: findingLabels,
    success: 'Finding Updated',
    failure: 'Finding Update Failed',
    unchanged: 'Finding Unchanged',
    onSuccess(saved, asked) {
      cacheFindings(key.pid, [saved]);
      warnOfRules(saved, asked);
    },
  });

type Change = [finding: Finding, fields: Partial<FindingFields>];

/** Leaves the browser connections to spare for whatever else the user does meanwhile. */
const PARALLEL_UPDATES = 4;

/** Shows the changes at once, so that triage keeps up with the keyboard, then saves each. */
async function applyAll(pid: string, changes: Change[]): Promise<Finding[]> {
  cacheFindings(
    pid,
    changes.map(([finding, fields]) => ({ ...finding, ...fields })),
  );
  const waiting = changes.values();
  const saved: Finding[] = [];
  const failures: unknown[] = [];
  async function work() {
    for (const [finding, fields] of waiting) {
      await update(finding, { ...fields, rev: finding.rev }).then(
        (each) => saved.push(each),
        (error) => failures.push(error),
      );
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_UPDATES }, work));
  // The others go back to how they were, until the server says how they are.
  cacheFindings(pid, [...changes.map(([finding]) => finding), ...saved]);
  if (failures.length === 0) return saved;
  void invalidate(findingApi.list);
  if (saved.length > 0)
    toast.warning(`Only ${saved.length} of ${countOf(changes.length, 'finding')} were updated`);
  throw failures[0];
}

const updated = ({ length }: Finding[]) =>
  length === 1 ? 'Finding Updated' : `${countOf(length, 'Finding')} Updated`;

/** Triages one finding or many, with an offer to undo it. */
export function useTriage() {
  const { pid } = useProject();
  const apply = (changes: Change[]) => applyAll(pid, changes);
  const failure = 'Findings Update Failed';
  const undo = useAction(apply, { failure, success: updated });
  const { mutate } = useAction(apply, {
    failure,
    onSuccess(saved, changes) {
      const before = new Map(changes.map(([{ fid, triage, visible }]) => [fid, { triage, visible }]));
      const onClick = () => undo.mutate(saved.map((finding) => [finding, before.get(finding.fid) ?? {}]));
      toast.success(updated(saved), { label: 'Undo', onClick });
    },
  });
  return (findings: Finding[], triage: Triage) =>
    mutate(findings.map((finding) => [finding, { triage, visible: triage.status === 'valid' }]));
}

export function useDeleteFinding() {
  const { pid } = useProject();
  const restore = useAction((finding: Finding) => update(finding, { deleted: false }), {
    success: 'Finding Restored',
    failure: 'Finding Update Failed',
    onSuccess: (saved) => cacheFindings(pid, [saved]),
  });
  return useAction(({ fid }: Finding) => api.call(findingApi.delete, { params: { pid, fid } }), {
    failure: 'Finding Deletion Failed',
    onSuccess(deleted) {
      cacheFindings(pid, [deleted]);
      toast.success('Finding Deleted', { label: 'Undo', onClick: () => restore.mutate(deleted) });
    },
  }).mutate;
}

/** Gives the user's verdict on the finding as they read it. The server refuses if it has changed since. */
export function useReview() {
  const { email } = useMe();
  return useAction(
    ({ finding, verdict }: { finding: Finding; verdict: Review }) =>
      update(finding, { review: { [email]: verdict }, rev: finding.rev }).catch((error: unknown) => {
        void invalidate(findingApi.list);
        throw error;
      }),
    {
      success: 'Finding Updated',
      failure: 'Finding Update Failed',
      onSuccess: (saved) => cacheFindings(saved.pid, [saved]),
    },
  );
}
