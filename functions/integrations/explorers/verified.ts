import { z } from 'zod';

/** The code that someone has shown to compile to a deployed contract. Its paths are the author's own. */
export interface Verified {
  files: [path: string, content: string][];
  remappings: string[];
  /** The address behind it, if it is a proxy. */
  implementation?: string;
  /** The others, if it has several, as a diamond does. */
  facets?: string[];
  /** Which of the files' contracts is the deployed one. */
  name?: string;
  /** The compiler's version, as the explorer spells it. */
  compiler?: string;
}

/** Files as the Solidity compiler's standard input lists them. */
export const SourceMap = z
  .record(z.string(), z.object({ content: z.string() }))
  .transform((sources): Verified['files'] =>
    Object.entries(sources).map(([path, { content }]) => [path, content]),
  );

export const CompilerSettings = z.object({ remappings: z.array(z.string()).optional() });
