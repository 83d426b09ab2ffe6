import type { Host } from '#functions/integrations/host.ts';
import type { Admin } from '#functions/services/installation/set-up.ts';
import type { Row } from '#functions/store/rows.ts';
import type { Table } from '#shared/contracts/resources.ts';

/** One firm's stored data, on either host, as an operator reaches it. */
export interface Installation {
  /** For messages. */
  name: string;
  host: Host;
  /** Who must be able to sign in after a restore. A data folder admits them when it starts. */
  firstAdmin?: Admin;
  rows(table: Table): AsyncIterable<Row>;
  close(): Promise<void>;
}
