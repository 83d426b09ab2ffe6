import { z } from 'zod';
import { optionalText, position } from './common.ts';

const Message = z
  .preprocess(
    (value) => (typeof value === 'string' ? { text: value } : (value ?? {})),
    z.object({
      text: optionalText,
      markdown: optionalText,
      id: optionalText,
      arguments: z.array(z.coerce.string()).default([]),
    }),
  )
  .prefault({});
export type Message = z.infer<typeof Message>;

const Properties = z
  .record(z.string(), z.unknown())
  .nullish()
  .transform((bag) => bag ?? {});
const ArtifactLocation = z.object({
  uri: z.string().optional(),
  uriBaseId: z.string().optional(),
  index: position.optional(),
});

const Place = z.object({
  physicalLocation: z
    .object({
      artifactLocation: ArtifactLocation.optional(),
      region: z
        .object({
          startLine: position.nullish(),
          startColumn: position.nullish(),
          endLine: position.nullish(),
          endColumn: position.nullish(),
          snippet: Message,
        })
        .prefault({}),
    })
    .optional(),
  message: Message,
  logicalLocations: z.array(z.object({ name: optionalText, fullyQualifiedName: optionalText })).nullish(),
});
export type Place = z.infer<typeof Place>;

const Step = z.object({ location: Place.optional(), index: position.optional() });

const Fix = z.object({
  description: Message,
  artifactChanges: z
    .array(
      z.object({
        artifactLocation: ArtifactLocation.optional(),
        replacements: z
          .array(
            z.object({
              deletedRegion: z.object({ startLine: position.nullish() }).prefault({}),
              insertedContent: Message,
            }),
          )
          .default([]),
      }),
    )
    .default([]),
});

/** A request or a response. */
const WebMessage = z.object({
  method: optionalText,
  target: optionalText,
  statusCode: position.optional(),
  reasonPhrase: optionalText,
  headers: Properties,
  body: Message,
});
export type WebMessage = z.infer<typeof WebMessage>;

export const Rule = z.object({
  id: optionalText,
  name: optionalText,
  shortDescription: Message,
  fullDescription: Message,
  help: Message,
  helpUri: optionalText,
  messageStrings: z.record(z.string(), Message).optional(),
  defaultConfiguration: z.object({ level: optionalText }).nullish(),
  relationships: z
    .array(
      z.object({
        target: z.object({ id: optionalText, toolComponent: z.object({ name: optionalText }).optional() }),
      }),
    )
    .default([]),
  properties: Properties,
});
export type Rule = z.infer<typeof Rule>;

export const Result = z.object({
  ruleId: optionalText,
  ruleIndex: position.optional(),
  rule: z.object({ id: optionalText }).optional(),
  kind: optionalText,
  level: optionalText,
  baselineState: optionalText,
  message: Message,
  locations: z.array(Place).nullish(),
  relatedLocations: z.array(Place).nullish(),
  codeFlows: z
    .array(z.object({ threadFlows: z.array(z.object({ locations: z.array(Step).default([]) })).default([]) }))
    .nullish(),
  stacks: z.array(z.object({ frames: z.array(Step).default([]) })).nullish(),
  fixes: z.array(Fix).nullish(),
  webRequest: WebMessage.nullish(),
  webResponse: WebMessage.nullish(),
  suppressions: z.array(z.object({ status: optionalText, justification: optionalText })).nullish(),
  partialFingerprints: Properties,
  properties: Properties,
});
export type Result = z.infer<typeof Result>;

const Component = z.object({ name: z.string(), rules: z.array(Rule).nullish() });

export const Run = z.object({
  tool: z.object({ driver: Component, extensions: z.array(Component).nullish() }),
  artifacts: z.array(z.object({ location: ArtifactLocation.optional() })).nullish(),
  originalUriBaseIds: z.record(z.string(), ArtifactLocation).nullish(),
  threadFlowLocations: z.array(Step).nullish(),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).nullish(),
  results: z.unknown().optional(),
});
export type Run = z.infer<typeof Run>;
