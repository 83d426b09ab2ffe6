import { chatWrites } from '#functions/services/notifications/chat/channels.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { logged } from '#functions/store/activity.ts';
import type { Write } from '#functions/store/commit.ts';
import type { StoredCheck } from '#functions/store/deployed.ts';
import { type DeploymentCheck, verdicts } from '#shared/domain/deployed/deployed.ts';
import { isChannelClosed } from '#shared/domain/notifications/chat-sync.ts';
import { titleOf, toSubscribers } from '#shared/domain/notifications/notices.ts';
import { type Project, peopleOf } from '#shared/domain/projects/project.ts';
import { AUTOMATIC } from '#shared/domain/quotes/quote-notices.ts';
import { knownSource } from '#shared/domain/sources/source.ts';

/** Tells a project's members of an upgrade, whatever their level. It commits with the check that saw it, so only once. */
export function upgradeWrites(
  project: Project,
  { id, sid, url, outcome, error }: StoredCheck,
  { from, to }: DeploymentCheck['upgrades'][number],
): Write[] {
  const text = `The proxy ${url} now runs ${to.join(', ')} in place of ${from.join(', ')}.`;
  const result = outcome
    ? `Against version ${outcome.version} of the report: ${verdicts[outcome.verdict].label.toLowerCase()}.`
    : `The new code could not be compared. ${error}`;
  const takesPosts = project.channelId && !isChannelClosed(project);
  return [
    ...notify({
      ...toSubscribers(project, 'brief', AUTOMATIC, `?deployed=${id}`),
      by: undefined,
      to: peopleOf(project),
      subject: `A Proxy Was Upgraded in ${titleOf(project)}`,
      text: `${text}\n\n${result}`,
    }),
    ...(takesPosts ? chatWrites(project, { do: 'summary', text: `• ${text}\n• ${result}` }) : []),
    logged({
      pid: project.pid,
      user: AUTOMATIC,
      type: 'deployment',
      action: 'upgrade',
      title: knownSource(sid).commit,
      details: `${text} ${result}`,
    }),
  ];
}
