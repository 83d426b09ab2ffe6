import type { FieldChange } from './activity.ts';
import { type Change, changesOf } from './changes.ts';
import type { Comment } from './comment.ts';
import { type About, pathOf } from './delivery.ts';
import type { StoredFinding } from './finding.ts';
import { shortId, truncate } from './format.ts';
import { changesBetween } from './merge.ts';
import type { Notice } from './notice.ts';
import { type Project, projectLabels } from './project.ts';
import { type SubscriptionLevel, subscribersAt } from './subscription.ts';

/* What each change says by e-mail, and to whom. */

/** A mail is a pointer to the change, and must stay far below SES's size limit. */
const MAX_TEXT = 1000;
const MAX_REPORT_TEXT = 50;
const MAX_LINES = 50;

const names = { person: (email: string) => email, project: shortId };

export const inWords = (
  type: string,
  changes: FieldChange[],
  projectType?: Project['type'],
  limit = MAX_TEXT,
) =>
  changesOf({ type, changes }, names, projectType).map(
    ({ label, prev, next }): Change => ({ label, prev: truncate(prev, limit), next: truncate(next, limit) }),
  );

const firstOf = (items: string[]) =>
  items.length > MAX_LINES ? [...items.slice(0, MAX_LINES), `and ${items.length - MAX_LINES} more`] : items;

export const created = (items: string[]) => ({
  text: `${items.length} item(s) were created.`,
  list: firstOf(items),
});

export const updated = (changes: Change[]) => ({
  text: `Following ${changes.length} update(s) have been made.`,
  changes: changes.slice(0, MAX_LINES),
  list: changes.length > MAX_LINES ? [`The first ${MAX_LINES} are shown.`] : [],
});

/** The envelope of a notice to those members of an item who subscribe at `level` or above. */
export const toSubscribers = (
  about: About,
  { subscriptions }: Pick<Project, 'subscriptions'>,
  level: SubscriptionLevel,
  by: string,
  page = '',
) => ({ to: subscribersAt(subscriptions, level), about, by, link: pathOf(about) + page });

const toMembers = (project: Project, level: SubscriptionLevel, by: string, page?: string) =>
  toSubscribers({ type: 'project', id: project.pid }, project, level, by, page);

const titleOf = ({ name }: Project) => `Project "${name}"`;

export const levelFor = (changes: FieldChange[], briefFields: string[]): SubscriptionLevel =>
  changes.some(({ field }) => briefFields.includes(field)) ? 'brief' : 'standard';

/** The changes that people would call news: not bookkeeping, nor someone's choice of what to be told. */
export const newsBetween = (before: object, after: object, labels: object) =>
  changesBetween(before, after).filter(
    ({ field }) => Object.hasOwn(labels, field) && field !== 'subscriptions',
  );

function changeNotices(before: Project | undefined, after: Project, by: string, reason?: string): Notice[] {
  const title = titleOf(after);
  if (!before)
    return [{ ...toMembers(after, 'brief', by), subject: `New ${title} Created`, ...created([after.name]) }];
  if (after.status === 'deleted' && before.status !== 'deleted') {
    const text = `"${after.name}" was removed.`;
    return [{ ...toMembers(after, 'brief', by), subject: `${title} Deleted`, text, removal: true }];
  }
  const news = newsBetween(before, after, projectLabels(after.type));
  const changes = inWords('project', news, after.type);
  if (changes.length === 0) return [];
  const envelope = toMembers(after, levelFor(news, ['status', 'stage']), by);
  const list = reason ? [`Reason: ${reason}`] : [];
  return [{ ...envelope, subject: `${title} Updated`, ...updated(changes), list }];
}

export function projectNotices(
  before: Project | undefined,
  after: Project,
  by: string,
  reason?: string,
): Notice[] {
  const assigned = `${titleOf(after)} has been assigned to you`;
  const to = after.assignees.filter((member) => !before?.assignees.includes(member));
  return [
    ...changeNotices(before, after, by, reason),
    { ...toMembers(after, 'brief', by), to, subject: assigned, text: assigned },
  ];
}

export const purgeNotice = (project: Project, by: string): Notice => ({
  ...toMembers(project, 'brief', by),
  link: undefined,
  subject: `${titleOf(project)} Permanently Deleted`,
  text: `"${project.name}" was permanently removed.`,
  removal: true,
});

export const reportNotice = (project: Project, changes: FieldChange[], by: string): Notice => ({
  ...toMembers(project, levelFor(changes, ['type']), by, '/report'),
  subject: `Report for ${titleOf(project)} Updated`,
  ...updated(inWords('report', changes, project.type, MAX_REPORT_TEXT)),
});

const findingsPage = (fids: string[]) => `/findings${fids.length === 1 ? `?fid=${fids[0]}` : ''}`;

const toFollowers = (project: Project, findings: StoredFinding[], by: string) =>
  toMembers(project, 'all', by, findingsPage(findings.map(({ fid }) => fid)));

export const newFindingsNotice = (project: Project, added: StoredFinding[], by: string): Notice => ({
  ...toFollowers(project, added, by),
  subject: `${added.length} Finding(s) Created in ${titleOf(project)}`,
  ...created(added.map(({ title }) => title)),
});

export interface FindingEdit {
  before: StoredFinding;
  finding: StoredFinding;
}

/** One notice, however many findings a call changed. */
export function findingEditsNotice(project: Project, edits: FindingEdit[], by: string): Notice {
  const findings = edits.map(({ finding }) => finding);
  const only = findings.length === 1 ? findings[0] : undefined;
  const which = only ? `Finding "${truncate(only.title, 120)}"` : `${edits.length} Finding(s)`;
  if (edits.every(({ before, finding }) => finding.deleted && !before.deleted)) {
    return {
      ...toFollowers(project, [], by),
      subject: `Deleted ${which} from ${titleOf(project)}`,
      text: firstOf(findings.map(({ title }) => `"${title}" was removed.`)).join('\n'),
    };
  }
  const changes = edits.flatMap(({ before, finding }) =>
    inWords('finding', changesBetween(before, finding)).map((change) =>
      only ? change : { ...change, label: `${truncate(finding.title)} · ${change.label}` },
    ),
  );
  const subject = only ? `${which} Updated` : `${which} Updated in ${titleOf(project)}`;
  const notice = { ...toFollowers(project, findings, by), subject, ...updated(changes) };
  return only ? { ...notice, list: [titleOf(project)] } : notice;
}

function pageOf({ version, location }: Comment): string {
  if (version) return `/report?version=${version}`;
  const fid = /^finding:(\d+)$/.exec(location)?.[1];
  return fid ? findingsPage([fid]) : '';
}

/** Tells whom `comments` mention, whatever their level, bar those in `told`. */
export function mentionNotice(about: About, name: string, comments: Comment[], told: string[] = []): Notice {
  const mentioning = comments.filter(({ mentions }) => mentions.length > 0);
  const [first] = mentioning;
  return {
    to: mentioning.flatMap(({ mentions }) => mentions).filter((person) => !told.includes(person)),
    about,
    by: first?.author,
    link: pathOf(about) + (first ? pageOf(first) : ''),
    subject: `You were mentioned in ${about.type === 'quote' ? 'Quote' : 'Project'} "${name}"`,
    text: mentioning.map(({ text }) => truncate(text, MAX_TEXT)).join('\n\n'),
  };
}
