import { findingApi } from '#shared/contracts/finding.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { type Finding, findingLabels } from '#shared/domain/findings/finding.ts';
import { fidsAskedIn, POC_CHECK, PocResult, type PocRun } from '#shared/domain/pocs/poc.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { Source } from '#shared/domain/sources/source.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { invalidate, useApiList } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';
import { useTaskList } from '#web/api/task-list.ts';

export const useSaveProof = ({ pid, fid }: Finding) =>
  useSave<Pick<Finding, 'poc'>, Finding>({
    // The endpoint saves per-project documents too, but answers a finding's fid with a finding.
    send: (body) => api.call(findingApi.update, { params: { pid, fid }, body }) as Promise<Finding>,
    labels: findingLabels,
    failure: 'Finding Update Failed',
    onSuccess: () => invalidate(findingApi.list),
  });

export const useRunProof = ({ pid, fid }: Finding) =>
  useAction(
    async (source: Source) => {
      const taskRequests = [{ checkId: POC_CHECK, env: { FINDINGS: fid } }];
      await api.call(taskApi.schedule, { body: { pid, sources: [source], taskRequests } });
      await invalidate(taskApi.list);
    },
    { failure: 'The Proof Could Not Be Started' },
  );

/** The newest task that was to run a finding's proof. */
export const useProofTask = ({ fid }: Finding) =>
  useTaskList(POC_CHECK).find(({ env }) => fidsAskedIn(env)?.includes(fid) ?? true);

/** The logs and the trace of a run, which its task keeps. */
export const useRunResult = (fid: string, { tid, sid }: PocRun) =>
  useApiList(
    taskApi.result,
    { params: { tid }, query: { type: 'pocResults', limit: 10_000 } },
    {
      staleTime: Number.POSITIVE_INFINITY,
      select: (results) =>
        PocResult.array()
          .parse(results)
          .filter((result) => result.fid === fid && splitFile(result.file).root === sid),
    },
  );
