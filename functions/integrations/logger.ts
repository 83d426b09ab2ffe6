const LEVELS = ['INFO', 'WARN', 'ERROR', 'SILENT'];

/** JSON would drop what an error says, and keep what a library hung on it, such as a request with its token. */
function described(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return { name, message, code, stack, cause: cause instanceof Error ? cause.message : undefined };
}

const at =
  (level: string) =>
  (message: string, fields: Record<string, unknown> = {}): void => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(process.env.ASSAY_LOG_LEVEL?.toUpperCase() ?? '')) return;
    const line = { level, message, timestamp: new Date(), ...fields, error: described(fields.error) };
    // Lambda's `console` would put a prefix before the JSON.
    process[level === 'INFO' ? 'stdout' : 'stderr'].write(`${JSON.stringify(line)}\n`);
  };

/**
 * One JSON object a line. Clients' code, findings and tokens never go into it.
 * Powertools' logger does the same, but every cold start would have to load it.
 */
export const logger = { info: at('INFO'), warn: at('WARN'), error: at('ERROR') };
