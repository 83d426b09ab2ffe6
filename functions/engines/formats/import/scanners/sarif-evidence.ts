import {
  codeBlock,
  fromPlain,
  labelled,
  messageBlock,
  paragraphs,
} from '#functions/engines/formats/plain-text.ts';
import type { Message, Place, Result, Run, WebMessage } from './sarif-schema.ts';

const MAX_FLOWS = 5;
const MAX_STEPS = 100;

/** Fills in a message's placeholders. Doubled braces stand for single ones. */
export const filled = (template: string, values: string[] = []) =>
  template.replace(/\{\{|\}\}|\{(\d+)\}/g, (whole, index) =>
    index ? (values[index] ?? whole) : whole.slice(1),
  );

/** In plain text, `[words](3)` links to a related location. */
export const textOf = ({ text, arguments: values }: Message) =>
  filled(text, values).replace(/\[([^[\]]+)\]\(\d+\)/g, '$1');

export const markdownOf = (message: Message) =>
  message.markdown ? filled(message.markdown, message.arguments) : fromPlain(textOf(message));

export function pathOf(uri: string): string {
  const path = uri.replace(/^file:\/*(?=\/)/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    // Many tools write bare paths, in which a percent sign is just that.
    return path;
  }
}

type Artifact = NonNullable<Place['physicalLocation']>['artifactLocation'];

/** An address on the web may be given from a base, as a path from the source's root is. */
export function uriOf(artifact: Artifact, run: Run): string | undefined {
  const { uri, uriBaseId = '' } =
    (artifact?.uri ? artifact : run.artifacts?.[artifact?.index ?? -1]?.location) ?? {};
  const base = run.originalUriBaseIds?.[uriBaseId]?.uri ?? '';
  return uri && /^https?:/i.test(base) && !uri.includes('://') ? base + uri.replace(/^\//, '') : uri;
}

function stepOf({ physicalLocation: at, logicalLocations, message }: Place, run: Run): string {
  const path = pathOf(uriOf(at?.artifactLocation, run) ?? logicalLocations?.[0]?.fullyQualifiedName ?? '');
  const where = [path, at?.region.startLine].filter(Boolean).join(':');
  const said = [where, textOf(message), at?.region.snippet.text.slice(0, 300)].filter(Boolean).join(' — ');
  return fromPlain(said.replace(/\s+/g, ' '));
}

/** A long path keeps both its ends, which are the source and the sink. */
function listOf(title: string, places: Place[], run: Run, bullet = '1.'): string {
  const steps = places.map((place) => stepOf(place, run)).filter(Boolean);
  if (steps.length > MAX_STEPS)
    steps.splice(
      MAX_STEPS / 2,
      steps.length - MAX_STEPS,
      `(${steps.length - MAX_STEPS} more are in the scanner's file.)`,
    );
  return steps.length > 0 ? paragraphs(`${title}:`, steps.map((step) => `${bullet} ${step}`).join('\n')) : '';
}

const httpOf = (first: string, { headers, body }: WebMessage) =>
  [first, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`), '', body.text].join('\n');

/** A result's flows, stacks, related locations and HTTP messages. */
export function evidenceOf(
  { codeFlows, stacks, relatedLocations, webRequest, webResponse, locations }: Result,
  run: Run,
): string {
  const flows = (codeFlows ?? []).flatMap(({ threadFlows }) => threadFlows);
  const stepsIn = (steps: { location?: Place; index?: number }[]) =>
    steps.flatMap(({ location, index = -1 }) => location ?? run.threadFlowLocations?.[index]?.location ?? []);
  const proof = locations?.[0]?.physicalLocation?.region.snippet.text ?? '';
  return paragraphs(
    ...flows.slice(0, MAX_FLOWS).map((flow) => listOf('Flow, from its source', stepsIn(flow.locations), run)),
    flows.length > MAX_FLOWS && `${flows.length - MAX_FLOWS} more flows are in the scanner's file.`,
    ...(stacks ?? []).map(({ frames }) => listOf('Stack', stepsIn(frames), run)),
    listOf('Related locations', relatedLocations ?? [], run, '-'),
    webRequest && messageBlock(httpOf(`${webRequest.method} ${webRequest.target}`, webRequest)),
    webResponse &&
      messageBlock(httpOf(`${webResponse.statusCode ?? ''} ${webResponse.reasonPhrase}`, webResponse), [
        proof,
      ]),
  );
}

/** The fixes that a tool proposes, in words and as code. */
export const fixesOf = ({ fixes }: Result, run: Run) =>
  paragraphs(
    ...(fixes ?? []).flatMap(({ description, artifactChanges }) => [
      markdownOf(description),
      ...artifactChanges.flatMap(({ artifactLocation, replacements }) =>
        replacements.map(({ deletedRegion, insertedContent }) => {
          const where = [pathOf(uriOf(artifactLocation, run) ?? ''), deletedRegion.startLine]
            .filter(Boolean)
            .join(':');
          return codeBlock(insertedContent.text)
            ? labelled(`Change the code at ${where} to`, insertedContent.text)
            : `Remove the code at ${fromPlain(where)}.`;
        }),
      ),
    ]),
  );
