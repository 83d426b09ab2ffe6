// Writes until it is killed, and prints each write once it is acknowledged.
import { TransactWriteItemsCommand } from '@aws-sdk/client-dynamodb';
import { startDynamo } from '#lib/local/dynamo/index.ts';
import { itemOf, TableName } from './items.ts';

const [folder, round] = process.argv.slice(2);
const { client } = await startDynamo({ folder, stage: 'dev' });

/** Each transaction adds a log row, and rewrites the lane's three heads, which moves them in both indexes. */
async function write(lane: string) {
  for (let count = 0; ; count++) {
    const stamp = `${round.padStart(3, '0')}-${String(count).padStart(6, '0')}`;
    const indexed = { gsi1pk: lane, gsi1sk: stamp, gsi2pk: lane, gsi2sk: stamp, padding: 'x'.repeat(20_000) };
    const heads = ['a', 'b', 'c'].map((sk) => ({ pk: `heads/${lane}`, sk, ...indexed }));
    const TransactItems = [...heads, { pk: `log/${lane}`, sk: stamp }].map((row) => ({
      Put: { TableName, Item: itemOf(row) },
    }));
    await client.send(new TransactWriteItemsCommand({ TransactItems }));
    console.log(lane, stamp);
  }
}

await Promise.all(['left', 'right'].map(write));
