import { isRecord } from '#shared/domain/common/fields.ts';
import { type CheckOutput, ResultKind } from '#shared/domain/tasks/check-result.ts';

/** A check knows only paths. Wherever its output has a `file`, at any depth, this gives it its full name. */
export function withNames<Value>(value: Value, nameOf: (path: string) => string): Value;
export function withNames(value: unknown, nameOf: (path: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => withNames(item, nameOf));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      key === 'file' && typeof item === 'string' ? nameOf(item) : withNames(item, nameOf),
    ]),
  );
}

/** The outputs of one check on several sources, as one. */
export function merged(outputs: CheckOutput[]): CheckOutput {
  const lists = [...ResultKind.options, 'targets' as const, 'lookups' as const]
    .filter((kind) => outputs.some((output) => output[kind]))
    .map((kind) => [kind, outputs.flatMap((output): unknown[] => output[kind] ?? [])]);

  // Two sources may hold the same code at the same path, and their findings must stay apart.
  const seen = new Map<string, number>();
  const findings = outputs
    .flatMap((output) => output.findings)
    .map((finding) => {
      const repeats = seen.get(finding.fingerprint) ?? 0;
      seen.set(finding.fingerprint, repeats + 1);
      return repeats === 0 ? finding : { ...finding, fingerprint: `${finding.fingerprint}-${repeats}` };
    });
  return { ...Object.fromEntries(lists), findings };
}
