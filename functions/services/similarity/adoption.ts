import { posix } from 'node:path';
import { overlaps } from '#functions/engines/similarity/functions.ts';
import type { Host } from '#functions/integrations/host.ts';
import type { NewFinding } from '#functions/services/findings/add-findings.ts';
import { clientNamed } from '#functions/store/clients.ts';
import { findings } from '#functions/store/findings.ts';
import type { BodyOf } from '#shared/contracts/endpoint.ts';
import type { similarityApi } from '#shared/contracts/similarity.ts';
import { namesOf } from '#shared/domain/clients/client.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';
import { namesIn, tellingWords } from '#shared/domain/findings/confidential.ts';
import { Preset } from '#shared/domain/findings/preset.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { asFound } from '#shared/domain/rounds/following.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { functionsOf, nearly } from './counterparts.ts';
import { rangeOf } from './incident-flaw.ts';
import { isOn, notedFunctions } from './memory.ts';
import { liveProjects } from './resolve.ts';

const stemOf = (path: string) => posix.parse(path).name;

/** An earlier finding as it would be here: its text and rating, without what the other client said or did. */
export async function adoptionOf(
  host: Host,
  user: Principal,
  project: Project,
  { file, line, from }: BodyOf<typeof similarityApi.adopt>,
) {
  const [other] = await liveProjects(host, [from.pid]);
  const original = other && may(user, 'view', other) && (await findings.get(host, from));
  if (!other || !original) throw notFound('from: No project that you can open has this finding');
  const { root, path, functions } = await functionsOf(host, project, file);
  const own = functions.find((each) => overlaps(each, { start: line, end: line }));
  if (!own) throw invalid(`line: Line ${line} is in no function that is long enough to recognise`);
  const [match] = nearly(own, await notedFunctions(host, from.pid, [original]));
  if (!match) throw invalid(`from: That is not a valid finding on code like ${own.name}`);

  // Its lines carry over where the two are laid out alike. Otherwise it is on the whole function.
  const isAligned = match.similarity === 1 && match.place.end - match.place.start === own.end - own.start;
  const shift = own.start - match.place.start;
  const ranges = isAligned
    ? asFound(original)
        .filter((at) => isOn(at, match.place))
        .map(rangeOf)
        .map(({ start, end }) => ({
          start: Math.max(start + shift, own.start),
          end: Math.min(end + shift, own.end),
        }))
    : [own];
  const text = Preset.parse(original);
  const client = await clientNamed(host, other.client);
  const theirs = [
    other.name,
    other.abbreviation,
    other.client,
    ...(client ? namesOf(client) : []),
    stemOf(match.place.path),
  ];
  const names = namesIn(
    text,
    tellingWords(theirs, [project.name, project.abbreviation, project.client, stemOf(path)]),
  );
  const draft: NewFinding = {
    ...text,
    // It was written for another client, so it stays out of the report until someone has read it as this one would.
    visible: false,
    locations: ranges.map(({ start, end }) => ({
      file: fileId(root, path),
      start: { line: start },
      end: { line: end },
    })),
    origin: { type: 'paste', ...from, names },
    creator: user.email,
  };
  return { draft, place: { source: root, path, start: own.start, end: own.end } };
}
