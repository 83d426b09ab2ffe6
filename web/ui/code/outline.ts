export interface OutlineEntry {
  name: string;
  kind: string;
  line: number;
  nested: boolean;
}

/** Each pattern captures `name`, and `kind` unless it finds functions. */
const patterns: [fileName: RegExp, declarations: RegExp[]][] = [
  [
    /\.(py|vyi?)$/i,
    [
      /^\s*(?:async\s+)?def\s+(?<name>\w+)/,
      /^\s*(?<kind>class|struct|event|interface|enum|flag)\s+(?<name>\w+)\s*[:([]/,
    ],
  ],
  [
    /\.rs$/i,
    [
      /^\s*(?:(?:pub(?:\([^)]*\))?|const|async|unsafe|extern(?: "\w+")?)\s+)*fn\s+(?<name>\w+)/,
      /^\s*(?:pub(?:\([^)]*\))?\s+)?(?<kind>struct|enum|trait|mod|type)\s+(?<name>\w+)/,
      /^\s*(?:unsafe\s+)?(?<kind>impl)(?:<.*?>)?\s+(?<name>[^{]*[^{\s])/,
    ],
  ],
  [/\.go$/i, [/^func\s+(?:\([^)]*\)\s*)?(?<name>\w+)/, /^(?<kind>type)\s+(?<name>\w+)/]],
  [
    /\.(c|cc|cpp|cxx|h|hh|hpp)$/i,
    [
      /^\s*(?<kind>class|struct|enum|namespace)\s+(?:class\s+)?(?<name>\w+)[^;(]*$/,
      /^\s*(?!(?:return|else|new|throw|case)\b)\w[\w:<>,*& ]*[ *&](?<name>[\w:~]+)\([^;]*$/,
      /^(?<name>\w+::[\w:~]+)\([^;]*$/,
    ],
  ],
  [
    /\.[cm]?[jt]sx?$/i,
    [
      /^\s*(?:(?:export|default|async)\s+)*function[\s*]+(?<name>[\w$]+)/,
      /^\s*(?:(?:export|default|abstract)\s+)*(?<kind>class|interface|enum|type)\s+(?<name>[\w$]+)\s*[{<=ei]/,
      /^(?:export\s+)?const\s+(?<name>[\w$]+)\s*=\s*(?:async\s*)?(?:function\b|(?:\(.*\).*|[\w$]+\s*)=>)/,
      /^\s+(?:(?:static|async|get|set|public|private|protected)\s+)*(?<name>[\w$#]+)\([^()'"`]*\)[^=;]*\{\s*$/,
    ],
  ],
];

const STATEMENTS = new Set(['if', 'for', 'while', 'switch', 'catch', 'function']);

/** Longer lines are generated code, on which the patterns would be slow. */
const MAX_LINE = 300;

/** A file's declarations, as far as single lines show them. Undefined for a language without patterns. */
export function outlineOf(path: string, content: string): OutlineEntry[] | undefined {
  const declarations = patterns.find(([fileName]) => fileName.test(path))?.[1];
  if (!declarations) return undefined;
  return content.split(/\r\n?|\n/).flatMap((text, index) => {
    if (text.length > MAX_LINE) return [];
    const { name, kind = 'function' } =
      declarations.map((each) => each.exec(text)).find(Boolean)?.groups ?? {};
    return name && !STATEMENTS.has(name) ? { name, kind, line: index + 1, nested: /^\s/.test(text) } : [];
  });
}
