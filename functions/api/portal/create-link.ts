import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { issueLink } from '#functions/services/portal/links.ts';
import { checkHasClient, portalPath } from '#functions/services/portal/publish.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { linksOf, portalLinks } from '#functions/store/portal.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { formatDate } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { aboutOf } from '#shared/domain/notifications/delivery.ts';

const DEFAULT_DAYS = 30;
const MAX_CONTACTS = 100;

export const handler = handle(publishingApi.createLink, async ({ host, user, project, body }) => {
  checkHasClient(project);
  const { pid } = project;
  const { email, days = DEFAULT_DAYS } = body;
  const links = await linksOf(host, pid);
  const replaced = links.filter((old) => old.email === email);
  if (links.length - replaced.length >= MAX_CONTACTS)
    throw invalid(`A project has links for at most ${MAX_CONTACTS} contacts`);

  const { link, token } = issueLink({ pid, email, name: body.name || email, creator: user.email }, days);
  // In the fragment, the secret reaches no server's log.
  const path = `${portalPath(pid)}#${token}`;
  const invitation = notify({
    to: body.send ? [email] : [],
    subject: `Your link to "${project.name}"`,
    text: `This link shows what we have published for you, and lets you answer. It is yours alone, so don't pass it on. It works until ${formatDate(link.expires)}.`,
    link: path,
    button: 'Open the Portal',
    from: user.email,
    about: aboutOf(project),
    outside: true,
  });
  const answer = { ...link, token, url: host.origin + path };
  await write(
    host,
    [
      portalLinks.save(link),
      ...replaced.map(portalLinks.remove),
      logged({ pid, user: user.email, type: 'portal', action: 'create', title: email }),
      ...invitation,
    ],
    answer,
  );
  return answer;
});
