import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { APIGatewayProxyEventV2 as Event, APIGatewayProxyStructuredResultV2 as Reply } from 'aws-lambda';
import { type Host, hostWith } from '#functions/integrations/host.ts';
import { logger } from '#functions/integrations/logger.ts';
import { type Witness, type Write, write } from '#functions/store/commit.ts';
import { ownersOf } from '#functions/store/fences.ts';
import { getAnswer, putAnswer, RECEIPT_MS, type Receipt, receipts } from '#functions/store/receipts.ts';
import { hashOf } from '#functions/store/rows.ts';
import { type Endpoint, IDEMPOTENCY_HEADER } from '#shared/contracts/endpoint.ts';
import { conflict, invalid, Refusal } from '#shared/domain/common/refusal.ts';
import { replyOf } from './reply.ts';

// A request with a key commits a receipt in the same transaction as its change. So of two with one key only one can
// commit, whether they run at once or the first dies before it answers. The other gets the answer from the receipt.

const MAX_KEY_LENGTH = 255;
const [IV_BYTES, TAG_BYTES] = [12, 16];

/** One caller's key on one path. */
interface Claim {
  id: string;
  route: string;
  /** Answers hold clients' text and new tokens. This seals them, and is made of what only the caller has. */
  secret: Buffer;
}

function claimOf({ issuesSecret }: Endpoint, { headers, rawPath }: Event, caller: string): Claim {
  const key = headers[IDEMPOTENCY_HEADER] ?? '';
  if (key.length > MAX_KEY_LENGTH)
    throw invalid(`Idempotency-Key: Longer than the limit of ${MAX_KEY_LENGTH} characters`);
  // A key may be easy to guess, so the seal on a new token also takes the token that asked for it.
  const parts = ['seal', caller, key, issuesSecret && headers.authorization];
  return {
    id: hashOf(JSON.stringify([caller, key])),
    route: hashOf(rawPath),
    secret: createHash('sha256').update(JSON.stringify(parts)).digest(),
  };
}

async function sealed(host: Host, { id, secret }: Claim, reply: Reply) {
  const packed = await promisify(gzip)(JSON.stringify(reply), { level: 1 });
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv('aes-256-gcm', secret, iv);
  return putAnswer(host, id, Buffer.concat([iv, cipher.update(packed), cipher.final(), cipher.getAuthTag()]));
}

async function unsealed({ secret }: Claim, bytes: Uint8Array): Promise<Reply> {
  const decipher = createDecipheriv('aes-256-gcm', secret, bytes.subarray(0, IV_BYTES));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  const packed = Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]);
  return JSON.parse(String(await promisify(gunzip)(packed)));
}

const isLive = (receipt: Receipt) => receipt.created + RECEIPT_MS > Date.now();

/** How long after its commit the first request is waited for. Past that, it is taken to have died. */
const patienceMs = ({ answer }: Receipt) => (answer ? 1_000 : 20_000);

async function replay(host: Host, claim: Claim, first: Receipt): Promise<Reply> {
  if (first.route !== claim.route)
    throw new Refusal(422, 'Idempotency-Key: You have already used this key for another path');
  let receipt = first;
  const deadline = Math.min(first.created, Date.now()) + patienceMs(first);
  while (!receipt.settled && Date.now() < deadline) {
    await sleep(100);
    receipt = (await receipts.get(host, claim)) ?? receipt;
  }
  const bytes = await getAnswer(host, receipt);
  const reply = bytes && (await unsealed(claim, bytes).catch(() => undefined));
  if (!reply) throw conflict('This was already done, but its answer is lost. Reload to see the result');
  return { ...reply, headers: { ...reply.headers, 'idempotent-replayed': 'true' } };
}

/** Tells a change from what only prepares one, such as a copied scope: it is logged, or told to someone. */
const isChange = (writes: readonly Write[]) =>
  writes.some(({ table, outgoing }) => table === 'projects-changelogs' || outgoing);

/** A create answers with the record that it stored, so that stands in if the handler never gets to answer. */
function likelyReply(contract: Endpoint, writes: readonly Write[]): Reply | undefined {
  const { response } = contract;
  if (!response) return replyOf(contract, undefined, undefined);
  if (response === 'file') return undefined;
  const record = writes
    .flatMap((some) => ('put' in some && some.expect === 'absent' ? JSON.parse(some.put.json) : []))
    .find((stored) => response.safeParse(stored).success);
  return record && replyOf(contract, record, undefined);
}

/** Runs a request, unless its caller has sent its key before. A refusal changes nothing, so it leaves the key unused. */
export async function atMostOnce(
  contract: Endpoint,
  event: Event,
  { host, caller }: { host: Host; caller: string },
  run: (host: Host) => Promise<Reply>,
): Promise<Reply> {
  const claim = claimOf(contract, event, caller);
  const earlier = await receipts.get(host, claim);
  if (earlier && isLive(earlier)) return replay(host, claim, earlier);

  const blank = { id: claim.id, route: claim.route, rev: (earlier?.rev ?? 0) + 1 };
  const seen: { committed?: Receipt; owners?: string[] } = {};
  const witness: Witness = async (writes, answer) => {
    if (seen.committed) return [];
    seen.owners = [...(seen.owners ?? []), ...ownersOf(writes)];
    const settled = answer !== undefined;
    if (!settled && !isChange(writes)) return [];
    const reply = settled ? replyOf(contract, answer, undefined) : likelyReply(contract, writes);
    const receipt = {
      ...blank,
      pid: seen.owners[0],
      answer: reply && (await sealed(host, claim, reply)),
      settled,
      created: Date.now(),
    };
    const afterCommit = async () => {
      seen.committed = receipt;
    };
    return [{ ...receipts.save(receipt), orElse: () => conflict('This was already done'), afterCommit }];
  };

  let reply: Reply;
  try {
    reply = await run(hostWith(host, { witness }));
  } catch (error) {
    // Whatever stopped this request, such as a name that is now taken, may be the work of its twin.
    const twin = seen.committed ? undefined : await receipts.get(host, claim);
    if (twin && isLive(twin)) return replay(host, claim, twin);
    throw error;
  }

  const { committed, owners } = seen;
  if (!owners || committed?.settled) return reply;
  const receipt = committed
    ? { ...committed, rev: committed.rev + 1 }
    : { ...blank, pid: owners[0], created: Date.now() };
  try {
    const settled = receipts.save({ ...receipt, answer: await sealed(host, claim, reply), settled: true });
    await write(host, [{ ...settled, orElse: () => conflict('Its twin answered first') }]);
  } catch (error) {
    // The change stands, so its caller must hear that it does.
    logger.warn('An answer was not kept', { endpoint: contract.id, error });
  }
  return reply;
}
