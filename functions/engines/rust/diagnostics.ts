import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { codeBlock } from '#functions/engines/formats/code-block.ts';
import { memo } from '#functions/engines/memo.ts';
import { fingerprints } from '#functions/engines/solidity/model/locations.ts';
import { truncate } from '#shared/domain/common/format.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { COMPILER_ERROR, type Rating, STYLE } from './lints.ts';

const Span = z.object({
  file_name: z.string(),
  line_start: z.int().min(1),
  line_end: z.int().min(1),
  column_start: z.int().min(1),
  column_end: z.int().min(1),
  is_primary: z.boolean(),
  suggested_replacement: z.string().nullish(),
  /** Where the macro that wrote this code was called. */
  get expansion() {
    return z.object({ span: Span }).nullish();
  },
});
type Span = z.infer<typeof Span>;

const Note = z.object({ level: z.string(), message: z.string(), spans: z.array(Span) });

const Diagnostic = Note.extend({
  code: z.object({ code: z.string() }).nullish(),
  rendered: z.string().nullish(),
  children: z.array(Note),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

/** The diagnostic in a line of `cargo --message-format json`, if it has one. */
export function diagnosticIn(line: string): Diagnostic | undefined {
  if (!line.startsWith('{"reason":"compiler-message"')) return undefined;
  try {
    return Diagnostic.parse(JSON.parse(line).message);
  } catch {
    // The client's macros can print there too.
    return undefined;
  }
}

/** Lints have names. An error that has a number, or nothing, stops the build. */
const isError = ({ level, code }: Diagnostic) => level === 'error' && (!code || /^E\d+$/.test(code.code));

const sentence = (text: string) => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

/** The compiler's drawing of the code at fault, without the heading before it and the notes after. */
function excerptOf({ rendered }: Diagnostic): string {
  const drawing = /^ *\|\n((?:(?: *\d* *\||\.\.\.).*\n)+)/m.exec(rendered ?? '')?.[1] ?? '';
  return truncate(drawing.replace(/(\n *\|)*\n$/, ''), 3000);
}

/** Help that points at the manual, or at ways to silence the lint, is no advice for a report. */
const NO_ADVICE = /^for further information|#\[allow\(/;

function adviceOn(diagnostic: Diagnostic): string {
  const advice = diagnostic.children
    .filter(({ level, message }) => level === 'help' && !NO_ADVICE.test(message))
    .map(({ message, spans }) => {
      const [replacement, ...more] = spans.flatMap(
        ({ suggested_replacement }) => suggested_replacement || [],
      );
      const shown = replacement && more.length === 0;
      return shown ? `${sentence(message)}:\n\n${codeBlock(replacement, 'rust')}` : `${sentence(message)}.`;
    });
  if (advice.length > 0) return advice.join('\n\n');
  return isError(diagnostic)
    ? 'Correct the code so that it compiles.'
    : 'Change the code, or record why it is safe as it is.';
}

interface Source {
  root: string;
  /** The path in the source of a file that the compiler names, if it is one to report on. */
  pathOf(name: string): string | undefined;
  ratings: Map<string, Rating>;
}

/** The diagnostics that lie in the client's own code, in source order and each once. */
export function findingsOf(diagnostics: Diagnostic[], { root, pathOf, ratings }: Source): ToolFinding[] {
  function locationOf(span: Span | undefined, followMacros: boolean): Location | undefined {
    if (!span) return undefined;
    const file = pathOf(span.file_name);
    if (!file) return followMacros ? locationOf(span.expansion?.span, true) : undefined;
    const start = { line: span.line_start, column: span.column_start };
    return { file, start, end: { line: span.line_end, column: span.column_end } };
  }
  const hits = diagnostics.flatMap((diagnostic) => {
    const rule = diagnostic.code?.code ?? (isError(diagnostic) ? 'compiler-error' : 'compiler-warning');
    const primary = diagnostic.spans.find(({ is_primary }) => is_primary);
    // A lint inside a library's macro is not the client's to fix, but an error there is.
    const at = locationOf(primary, isError(diagnostic));
    // Solana's and Anchor's macros test features that only their own build tools declare.
    return at && !(rule === 'unexpected_cfgs' && primary?.expansion) ? { diagnostic, rule, at } : [];
  });
  const distinct = new Map(hits.map((hit) => [JSON.stringify([hit.rule, hit.at]), hit]));

  const linesOf = memo((file: string) => readFileSync(join(root, file), 'utf8').split('\n'));
  const fingerprint = fingerprints();
  return [...distinct.values()]
    .sort(
      (a, b) =>
        a.at.file.localeCompare(b.at.file, 'en') ||
        a.at.start.line - b.at.start.line ||
        (a.at.start.column ?? 0) - (b.at.start.column ?? 0),
    )
    .map(({ diagnostic, rule, at }) => {
      const lines = linesOf(at.file);
      const signature = lines.slice(0, at.start.line).findLast((line) => /\bfn\s+\w/.test(line));
      const scope = /\bfn\s+(\w+)/.exec(signature ?? '')?.[1] ?? '';
      const code = lines.slice(at.start.line - 1, at.end.line).join('\n');
      const message = sentence(diagnostic.message.replace(/\s+/g, ' '));
      const rating = isError(diagnostic) ? COMPILER_ERROR : (ratings.get(rule) ?? STYLE);
      const manual = `https://rust-lang.github.io/rust-clippy/master/index.html#${rule.replace('clippy::', '')}`;
      return {
        rule,
        title: truncate(message, 200),
        ...rating,
        description: `${message}.\n\n${codeBlock(excerptOf(diagnostic), 'text')}`,
        recommendation: rating.recommendation ?? adviceOn(diagnostic),
        references: rule.startsWith('clippy::')
          ? [{ value: manual, description: "Clippy's explanation" }]
          : [],
        locations: [at],
        fingerprint: fingerprint({ rule, path: at.file, scope, code }),
      };
    });
}
