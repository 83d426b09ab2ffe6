// The parts of dynalite 4.0.0 that Assay uses. They are its internals, so its version is pinned.

declare module 'dynalite/db/index.js' {
  import type { Readable } from 'node:stream';

  /** Attributes as they are on the wire. Assay's keys are all strings. */
  export type Item = Record<string, { S?: string }>;
  export type KeySchema = { AttributeName: string; KeyType: 'HASH' | 'RANGE' }[];

  export interface Index {
    IndexName: string;
    KeySchema: KeySchema;
    Projection: { ProjectionType: 'ALL' };
  }

  export interface Table {
    TableName: string;
    AttributeDefinitions: { AttributeName: string; AttributeType: 'S' }[];
    KeySchema: KeySchema;
    GlobalSecondaryIndexes: Index[];
  }

  /** An error that goes to the caller as a response. */
  export interface ServiceError extends Error {
    statusCode: number;
    body: { __type: string; message?: string };
  }

  export type Callback<T = void> = (error: Error | null, result?: T) => void;

  export interface Range {
    gt?: string;
    gte?: string;
    lt?: string;
    lte?: string;
    reverse: boolean;
    limit: number;
  }

  export interface Rows {
    put(key: string, item: Item, done: Callback): void;
    del(key: string, done: Callback): void;
    createValueStream(range: Range): Readable;
  }

  export interface ItemRows extends Rows {
    get(key: string, done: Callback<Item>): void;
    lock(key: string, work: (release: <Done>(done: Done) => Done) => void): void;
  }

  /** All that the item actions ask of their storage. */
  export interface Store {
    options: { maxItemSize: number };
    getTable(name: string, done: Callback<Table>): void;
    getItemDb(table: string): ItemRows;
    getIndexDb(kind: string, table: string, index: string): Rows;
  }

  const db: {
    MAX_SIZE: number;
    /** Text that sorts as DynamoDB sorts the key. It is made of hex digits and slashes. */
    createKey(item: Item, table: Table, keySchema?: KeySchema): string;
    /** Counts a string's UTF-16 units. The further arguments give the size that fills a page. */
    itemSize(item: Item, compress?: boolean, addMetaSize?: boolean, sortKey?: string): number;
    validateItem(item: Item, table: Table): ServiceError | undefined;
    validateKey(key: Item, table: Table): ServiceError | undefined;
  };
  export default db;
}

declare module 'dynalite/validations/index.js' {
  import type { Item, Store } from 'dynalite/db/index.js';

  /** The members of a request that the front reads itself. */
  export interface Input {
    TableName?: string;
    IndexName?: string;
    Item?: Item;
    Key?: Item;
    ExclusiveStartKey?: Item;
    RequestItems?: Record<string, object>;
    ConditionExpression?: string;
    ExpressionAttributeValues?: Item;
  }

  export interface Rules {
    types: object;
    custom(input: Input, store: Store): string | undefined;
  }

  /** Both throw a `ServiceError`. The second also parses the expressions, into the input. */
  const validations: {
    checkTypes(input: Input, types: Rules['types']): Input;
    checkValidations(input: Input, types: Rules['types'], custom: Rules['custom'], store: Store): void;
  };
  export default validations;
}

declare module 'dynalite/validations/*' {
  const rules: import('dynalite/validations/index.js').Rules;
  export default rules;
}

declare module 'dynalite/actions/*' {
  import type { Callback, Store } from 'dynalite/db/index.js';
  import type { Input } from 'dynalite/validations/index.js';

  export default function action(store: Store, input: Input, done: Callback<object>): void;
}
