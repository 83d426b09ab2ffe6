import { z } from 'zod';

/** The code that someone has shown to compile to a deployed contract. Its paths are the author's own. */
export interface Verified {
  files: [path: string, content: string][];
  remappings: string[];
  /** The address behind it, if it is a proxy. */
  implementation?: string;
}

/** Files as the Solidity compiler's standard input lists them. */
export const SourceMap = z
  .record(z.string(), z.object({ content: z.string() }))
  .transform((sources): Verified['files'] =>
    Object.entries(sources).map(([path, { content }]) => [path, content]),
  );

export const CompilerSettings = z.object({ remappings: z.array(z.string()).optional() });
