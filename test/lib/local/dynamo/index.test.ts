import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  DeleteItemCommand,
  GetItemCommand,
  PutItemCommand,
  ScanCommand,
  TransactWriteItemsCommand,
} from '@aws-sdk/client-dynamodb';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { FolderInUse, type LocalDynamo, startDynamo } from '#lib/local/dynamo/index.ts';
import { tableName, tables } from '#shared/contracts/resources.ts';
import { scratchFolder, startScript } from '#test/lib/local/scratch.ts';
import { itemOf, itemsOf, pagesOf, TableName } from './items.ts';

let folder: string;
let dynamo: LocalDynamo;

beforeEach(async () => {
  folder = await scratchFolder();
  dynamo = await startDynamo({ folder, stage: 'dev' });
  onTestFinished(() => dynamo.close());
});

const send = (command) => dynamo.client.send(command);
const row = (sk: string, attributes = {}) => itemOf({ pk: 'p', sk, ...attributes });
const put = (Item, input = {}) => send(new PutItemCommand({ TableName, Item, ...input }));
const get = async (sk: string) => (await send(new GetItemCommand({ TableName, Key: row(sk) }))).Item;
const transact = (...TransactItems) => send(new TransactWriteItemsCommand({ TransactItems }));
const batch = (...requests) => send(new BatchWriteItemCommand({ RequestItems: { [TableName]: requests } }));
const putStep = (Item, input = {}) => ({ Put: { TableName, Item, ...input } });
const sortKeys = async (partition = 'p', input = {}) =>
  (await itemsOf(dynamo.client, partition, input)).map(({ sk }) => sk.S);
const numbered = (length: number) => Array.from({ length }, (_, at) => String(at).padStart(4, '0'));
const invalid = (message: RegExp) => ({
  name: 'ValidationException',
  message: expect.stringMatching(message),
});

const ifNew = { ConditionExpression: 'attribute_not_exists(pk)' };
const ifThere = { ConditionExpression: 'attribute_exists(pk)' };

describe('the folder', () => {
  it('has every table with both indexes, each apart from the others', async () => {
    const itemIn = (table: string) => row(table, { gsi1pk: 'p', gsi1sk: 's', gsi2pk: 'p', gsi2sk: 's' });
    const names = tables.map((table) => tableName(table, 'dev'));
    for (const name of names) await put(itemIn(name), { TableName: name });
    for (const name of names) {
      for (const IndexName of [undefined, 'gsi1', 'gsi2']) {
        expect(await sortKeys('p', { TableName: name, IndexName })).toEqual([name]);
      }
    }
  });

  it('names a table or an operation that it lacks', async () => {
    await expect(put(row('a'), { TableName: 'tasks-prod' })).rejects.toMatchObject({
      name: 'ResourceNotFoundException',
      message: expect.stringContaining('tasks-prod'),
    });
    await expect(send(new ScanCommand({ TableName }))).rejects.toThrow('The local tables have no Scan');
  });

  it('keeps every kind of value across a restart', async () => {
    const values = {
      n: { N: '1.5' },
      b: { B: Uint8Array.of(0, 255) },
      l: { L: [{ M: { no: { NULL: true } } }] },
    };
    const item = { ...row('監/~🔒'), ...values };
    await put(item);
    await dynamo.close();
    dynamo = await startDynamo({ folder, stage: 'dev' });
    expect(await get('監/~🔒')).toEqual(item);
  });

  it('is refused while another process has it, and free once that one has died', async () => {
    await dynamo.close();
    const writer = startScript(new URL('writer.ts', import.meta.url), folder, '0');
    await writer.lines.next();
    await expect(startDynamo({ folder, stage: 'dev' })).rejects.toThrow(FolderInUse);
    await writer.kill();
    dynamo = await startDynamo({ folder, stage: 'dev' });
    expect(await sortKeys('heads/left')).toEqual(['a', 'b', 'c']);
  });
});

describe('items', () => {
  it('refuses a write whose condition fails', async () => {
    await put(row('a', { text: 'first' }), ifNew);
    await expect(put(row('a'), ifNew)).rejects.toMatchObject({ name: 'ConditionalCheckFailedException' });
    expect(await get('a')).toEqual(row('a', { text: 'first' }));
  });

  it('writes and reads in batches', async () => {
    await put(row('gone'));
    await batch({ PutRequest: { Item: row('a') } }, { DeleteRequest: { Key: row('gone') } });
    const RequestItems = { [TableName]: { Keys: [row('a'), row('gone')] } };
    expect((await send(new BatchGetItemCommand({ RequestItems }))).Responses[TableName]).toEqual([row('a')]);
  });

  it('refuses a batch of more than 25 writes, over however many tables', async () => {
    const requests = numbered(13).map((sk) => ({ PutRequest: { Item: row(sk) } }));
    const RequestItems = { [TableName]: requests, 'auth-dev': requests };
    await expect(send(new BatchWriteItemCommand({ RequestItems }))).rejects.toMatchObject(
      invalid(/Too many/),
    );
  });

  it('takes an item of exactly 400 KB, counted in bytes', async () => {
    const text = '監'.repeat((400 * 1024 - 'pkpskatext'.length) / 3);
    await put(row('a', { text }));
    await expect(put(row('a', { text: `${text}x` }))).rejects.toMatchObject(invalid(/Item size/));
    expect((await get('a')).text.S).toBe(text);
  });

  it.each([
    ['a sort key of over 1,024 bytes', { sk: '監'.repeat(342) }],
    ['an index key of over 2,048 bytes', { gsi1pk: 'x'.repeat(2049), gsi1sk: 's' }],
    ['an empty index key', { gsi2pk: 'g', gsi2sk: '' }],
  ])('refuses %s, and the batch that holds it', async (_, keys) => {
    const requests = [row('fine'), row('a', keys)].map((Item) => ({ PutRequest: { Item } }));
    await expect(batch(...requests)).rejects.toMatchObject(invalid(/key attribute/));
    expect(await sortKeys()).toEqual([]);
  });
});

describe('queries', () => {
  it.each([
    ['begins_with(gsi1sk, :s)', ['b', 'bb']],
    ['gsi1sk = :s', ['b']],
    ['gsi1sk < :s', ['a']],
    ['gsi1sk <= :s', ['a', 'b']],
    ['gsi1sk > :s', ['bb', 'c']],
    ['gsi1sk >= :s', ['b', 'bb', 'c']],
    ['gsi1sk BETWEEN :s AND :s', ['b']],
  ])('finds %s', async (condition, expected) => {
    await transact(...['c', 'bb', 'b', 'a'].map((sk) => putStep(row(sk, { gsi1pk: 'g', gsi1sk: sk }))));
    const input = {
      IndexName: 'gsi1',
      KeyConditionExpression: `gsi1pk = :g AND ${condition}`,
      ExpressionAttributeValues: itemOf({ ':g': 'g', ':s': 'b' }),
      Limit: 1,
    };
    expect(await sortKeys('g', input)).toEqual(expected);
  });

  it('follows an item into, within and out of an index', async () => {
    const indexed = (partition: string) => sortKeys(partition, { IndexName: 'gsi1' });
    await put(row('a', { gsi1pk: 'old', gsi1sk: 's' }));
    await put(row('b', { gsi1pk: 'new', gsi1sk: 's' }));
    await put(row('a', { gsi1pk: 'new', gsi1sk: 's' }));
    expect([await indexed('old'), await indexed('new')]).toEqual([[], ['a', 'b']]);
    await put(row('a', { gsi1pk: 'new' }));
    await send(new DeleteItemCommand({ TableName, Key: row('b') }));
    expect(await indexed('new')).toEqual([]);
  });

  it('pages both ways through rows with equal index keys', async () => {
    // The middle two have the same hash in dynalite's own index keys.
    const names = ['0', '412', '5829', 'z'];
    await transact(...names.map((sk) => putStep(row(sk, { gsi1pk: 'g', gsi1sk: 'same' }))));
    const input = { IndexName: 'gsi1', Limit: 1 };
    expect(await sortKeys('g', input)).toEqual(names);
    expect(await sortKeys('g', { ...input, ScanIndexForward: false })).toEqual(names.toReversed());
  });

  it('ends a page at 1 MB, and goes on from there', async () => {
    await transact(...numbered(25).map((sk) => putStep(row(sk, { text: 'x'.repeat(100_000) }))));
    const pages = await pagesOf(dynamo.client, 'p');
    expect(pages.map((page) => page.length)).toEqual([11, 11, 3]);
    expect(pages.flat().map(({ sk }) => sk.S)).toEqual(numbered(25));
  });
});

describe('transactions', () => {
  const add = (sk: string, input = {}) => ({
    Update: {
      TableName,
      Key: row(sk),
      UpdateExpression: 'ADD hits :one',
      ExpressionAttributeValues: { ':one': { N: '1' } },
      ...input,
    },
  });

  it('puts, updates, deletes and checks together', async () => {
    await transact(putStep(row('checked')), putStep(row('deleted')));
    await transact(
      putStep(row('new'), ifNew),
      add('counter'),
      { Delete: { TableName, Key: row('deleted'), ...ifThere } },
      { ConditionCheck: { TableName, Key: row('checked'), ...ifThere } },
    );
    expect(await sortKeys()).toEqual(['checked', 'counter', 'new']);
    expect((await get('counter')).hits).toEqual({ N: '1' });
  });

  it('writes nothing when a step fails, and gives each step its reason in order', async () => {
    await transact(putStep(row('taken')), putStep(row('text', { hits: 'many' })));
    const error = await transact(
      putStep(row('taken'), ifNew),
      putStep(row('new', { gsi1pk: 'g', gsi1sk: 's' })),
      add('text'),
      { ConditionCheck: { TableName, Key: row('missing'), ...ifThere } },
    ).catch((thrown) => thrown);
    expect(error.name).toBe('TransactionCanceledException');
    expect(error.CancellationReasons).toEqual([
      { Code: 'ConditionalCheckFailed', Message: 'The conditional request failed' },
      { Code: 'None' },
      { Code: 'ValidationError', Message: expect.stringContaining('incorrect data type') },
      { Code: 'ConditionalCheckFailed', Message: 'The conditional request failed' },
    ]);
    expect(await sortKeys()).toEqual(['taken', 'text']);
    expect(await sortKeys('g', { IndexName: 'gsi1' })).toEqual([]);
  });

  it('takes 100 steps, and one key in two tables', async () => {
    await transact(
      ...numbered(99).map((sk) => putStep(row(sk))),
      putStep(row('0000'), { TableName: 'auth-dev' }),
    );
    expect(await sortKeys()).toEqual(numbered(99));
  });

  it.each([
    ['no steps', [], /between 1 and 100/],
    ['101 steps', numbered(101).map((sk) => putStep(row(sk))), /between 1 and 100/],
    ['over 4 MB', numbered(11).map((sk) => putStep(row(sk, { text: '監'.repeat(130_000) }))), /4 MB/],
    ['an item over 400 KB', [putStep(row('a', { text: '監'.repeat(140_000) }))], /Item size/],
    ['two steps on one item', [putStep(row('a')), add('a')], /multiple operations on one item/],
    ['a step of two kinds', [{ ...putStep(row('a')), ...add('b') }], /only contain one of/],
    ['a check of nothing', [{ ConditionCheck: { TableName, Key: row('a') } }], /ConditionExpression/],
    ['an item without its key', [putStep(itemOf({ pk: 'p' }))], /Missing the key sk/],
    ['a malformed expression', [add('a', { ConditionExpression: 'pk ==' })], /Invalid ConditionExpression/],
  ])('refuses %s', async (_, steps, message) => {
    await expect(transact(...steps)).rejects.toMatchObject(invalid(message));
    expect(await sortKeys()).toEqual([]);
  });

  it('lets exactly one of many rivals win', async () => {
    const rivals = numbered(20).map((sk) =>
      transact(putStep(row(sk)), putStep(row('prize', { winner: sk }), ifNew)),
    );
    await Promise.allSettled(rivals);
    expect(await sortKeys()).toEqual([(await get('prize')).winner.S, 'prize']);
  });

  it('loses no concurrent update, and shows a query none half done', async () => {
    await transact(add('a'), add('b'));
    const writes = Promise.all(numbered(99).map(() => transact(add('a'), add('b'))));
    let done = false;
    const finished = writes.finally(() => {
      done = true;
    });
    while (!done) {
      const [a, b] = await itemsOf(dynamo.client, 'p');
      expect(a.hits).toEqual(b.hits);
    }
    await finished;
    expect((await get('b')).hits).toEqual({ N: '100' });
  });
});
