import { Readable } from 'node:stream';
import db, {
  type Callback,
  type Item,
  type ItemRows,
  type Rows,
  type Store,
  type Table,
} from 'dynalite/db/index.js';
import { serviceError } from './errors.ts';
import { indexKey, indexRowsOf, type Level, prefixOf, readPage } from './rows.ts';
import { sizeError } from './sizes.ts';

/**
 * The storage that dynalite's actions see during one request. Reads come from the disk. Writes wait
 * here until the front takes their `batch`, so a request that fails or is cut short leaves nothing.
 */
export class Draft implements Store {
  readonly options = { maxItemSize: db.MAX_SIZE };
  /** By LevelDB key. Undefined deletes the row. */
  private readonly changes = new Map<string, Item | undefined>();

  constructor(
    private readonly level: Level,
    private readonly tables: ReadonlyMap<string, Table>,
    /** A query's `ExclusiveStartKey`. */
    private readonly startAfter?: Item,
  ) {}

  /** A draft over the same data, with none of this one's changes. */
  scratch(): Draft {
    return new Draft(this.level, this.tables);
  }

  table(name = ''): Table {
    const table = this.tables.get(name);
    if (table) return table;
    throw serviceError('ResourceNotFoundException', `Requested resource not found: Table: ${name} not found`);
  }

  // Nothing here calls back later, so what it throws reaches whoever called the action.
  getTable(name: string, done: Callback<Table>): void {
    done(null, this.table(name));
  }

  getItemDb(name: string): ItemRows {
    const prefix = prefixOf(name);
    return {
      // Write requests take turns, so no item needs a lock of its own.
      lock: (_key, work) => work((done) => done),
      get: (key, done) => done(null, this.level.getSync(prefix + key)),
      put: (key, item, done) => {
        const error = sizeError(item);
        if (!error) this.stage(name, key, item);
        done(error ?? null);
      },
      del: (key, done) => {
        this.stage(name, key, undefined);
        done(null);
      },
      createValueStream: (range) => Readable.from(readPage(this.level, prefix, range)),
    };
  }

  getIndexDb(_kind: string, name: string, indexName: string): Rows {
    return {
      // Index rows are staged with their item, under the keys that `indexKey` gives.
      put: (_key, _item, done) => done(null),
      del: (_key, done) => done(null),
      createValueStream: (range) => {
        const table = this.table(name);
        const index = table.GlobalSecondaryIndexes.find(({ IndexName }) => IndexName === indexName);
        const start = index && this.startAfter && indexKey(this.startAfter, table, index);
        const rest = start ? { ...range, [range.reverse ? 'lt' : 'gt']: start } : range;
        return Readable.from(readPage(this.level, prefixOf(name, indexName), rest));
      },
    };
  }

  /** Every item and index row as one batch, which LevelDB applies whole or not at all. */
  batch() {
    return Array.from(this.changes, ([key, value]) =>
      value ? { type: 'put' as const, key, value } : { type: 'del' as const, key },
    );
  }

  private stage(name: string, key: string, item: Item | undefined): void {
    const table = this.table(name);
    const row = prefixOf(name) + key;
    for (const stale of indexRowsOf(this.level.getSync(row), table)) this.changes.set(stale, undefined);
    for (const copy of [row, ...indexRowsOf(item, table)]) this.changes.set(copy, item);
  }
}
