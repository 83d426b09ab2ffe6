import type { Extension } from '@codemirror/state';

const grammars: [fileName: RegExp, load: () => Promise<Extension>][] = [
  [/\.sol$/i, async () => (await import('./solidity.ts')).solidity],
  [/\.vyi?$/i, async () => (await import('./vyper.ts')).vyper],
  [/\.py$/i, async () => (await import('@codemirror/lang-python')).python()],
  [/\.rs$/i, async () => (await import('@codemirror/lang-rust')).rust()],
  [/\.go$/i, async () => (await import('@codemirror/lang-go')).go()],
  [/\.(c|cc|cpp|cxx|h|hh|hpp)$/i, async () => (await import('@codemirror/lang-cpp')).cpp()],
  [/\.[cm]?jsx?$/i, async () => (await import('@codemirror/lang-javascript')).javascript({ jsx: true })],
  [
    /\.[cm]?tsx?$/i,
    async () => (await import('@codemirror/lang-javascript')).javascript({ typescript: true }),
  ],
  [/\.json$/i, async () => (await import('@codemirror/lang-json')).json()],
];

/** The grammar for a file, fetched on first use. Without one, the file is shown as plain text. */
export const loadGrammar = async (path: string): Promise<Extension> =>
  (await grammars
    .find(([fileName]) => fileName.test(path))?.[1]()
    .catch(() => undefined)) ?? [];
