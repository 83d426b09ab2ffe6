import {
  blank,
  directivesOf,
  type Edit,
  edited,
  type Span,
} from '#functions/engines/solidity/syntax/directives.ts';

const blanked = (text: string, { start, end }: Span): Edit => ({
  start,
  end,
  text: blank(text.slice(start, end)),
});

/** solc refuses a second licence line, as flattened files have, and one that it can't read. */
function withOneLicence(text: string): string {
  let count = 0;
  return text.replace(/(SPDX-License-Identifier):(?=([^\n]{0,200}))/g, (whole, label, rest) =>
    count++ === 0 && /^[\w .+()-]*\w[ .+()-]*(\*\/|$)/.test(rest) ? whole : `${label} `,
  );
}

/**
 * The text to give solc: each import names its file outright, so that no compiler needs remappings, and
 * what flattening repeats is blanked out. No line moves.
 */
export function prepare(text: string, importNames: (string | undefined)[]): string {
  const { imports, pragmas } = directivesOf(text);
  const renamed = imports.flatMap((directive, index) => {
    const name = importNames[index];
    return name ? { ...directive, text: JSON.stringify(name) } : [];
  });
  const seen = new Set<string>();
  const repeated = pragmas.filter((pragma) => {
    const isRepeat = !pragma.range && seen.has(pragma.text);
    seen.add(pragma.text);
    return isRepeat;
  });
  return withOneLicence(edited(text, [...renamed, ...repeated.map((pragma) => blanked(text, pragma))]));
}

/** For a compiler that stands in for the one which the pragmas demand. */
export function withoutVersionPragmas(text: string): string {
  const versions = directivesOf(text).pragmas.filter(({ range }) => range);
  return edited(
    text,
    versions.map((pragma) => blanked(text, pragma)),
  );
}
