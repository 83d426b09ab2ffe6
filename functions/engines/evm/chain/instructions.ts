import { bytesOfWords, keccak, NO_BYTES, toAddress, wordAt } from './bytes.ts';
import { type Frame, HALT, type Message } from './frame.ts';

const GAS = 30_000_000n;

/** It takes as many words from the stack as it has parameters after the frame. */
type Instruction<Result> = (frame: Frame, ...operands: bigint[]) => Result;

type Ranges = [input: bigint, inputSize: bigint, output: bigint, outputSize: bigint];

function call(frame: Frame, to: bigint, changes: Partial<Message>, ...ranges: Ranges): bigint {
  const { message, host } = frame;
  const [input, inputSize, output, outputSize] = ranges;
  const address = toAddress(to);
  frame.range(output, outputSize);
  const outcome = host.send({
    caller: message.address,
    address,
    codeAddress: address,
    data: frame.range(input, inputSize),
    value: 0n,
    pays: true,
    isStatic: message.isStatic,
    depth: message.depth + 1,
    ...changes,
  });
  frame.returned = outcome.output;
  frame.range(output, outputSize).set(outcome.output.subarray(0, Number(outputSize)));
  return outcome.ok ? 1n : 0n;
}

function create(frame: Frame, value: bigint, offset: bigint, size: bigint, salt?: bigint): bigint {
  frame.mustBeWritable();
  const { address, depth } = frame.message;
  const outcome = frame.host.construct(
    address,
    Buffer.from(frame.range(offset, size)),
    value,
    depth + 1,
    salt,
  );
  frame.returned = outcome.ok ? NO_BYTES : outcome.output;
  return outcome.ok ? outcome.address : 0n;
}

function log(frame: Frame, offset: bigint, size: bigint, ...topics: bigint[]): void {
  frame.mustBeWritable();
  frame.host.log({ address: frame.message.address, topics, data: Buffer.from(frame.range(offset, size)) });
}

/** The instructions that read the frame or the chain, and leave a word on the stack. By opcode. */
export const queries: Record<number, Instruction<bigint>> = {
  32: /* KECCAK256 */ (frame, offset, size) => frame.host.hash(frame.range(offset, size)),
  48: /* ADDRESS */ ({ message }) => message.address,
  49: /* BALANCE */ ({ host }, address) => host.balanceOf(toAddress(address)),
  50: /* ORIGIN */ ({ host }) => host.origin,
  51: /* CALLER */ ({ message }) => message.caller,
  52: /* CALLVALUE */ ({ message }) => message.value,
  53: /* CALLDATALOAD */ ({ message }, offset) => wordAt(message.data, Number(offset)),
  54: /* CALLDATASIZE */ ({ message }) => BigInt(message.data.length),
  56: /* CODESIZE */ ({ code }) => BigInt(code.length),
  58: /* GASPRICE */ () => 0n,
  59: /* EXTCODESIZE */ ({ host }, address) => {
    const { length } = host.codeAt(toAddress(address));
    if (length === 0) host.tracer.missed?.(toAddress(address));
    return BigInt(length);
  },
  61: /* RETURNDATASIZE */ ({ returned }) => BigInt(returned.length),
  63: /* EXTCODEHASH */ ({ host }, address) => {
    const { code, nonce, balance } = host.account(toAddress(address));
    host.fuel -= code.length >> 3;
    return code.length === 0 && nonce === 0n && balance === 0n ? 0n : keccak(code);
  },
  64: /* BLOCKHASH */ ({ host: { block } }, number) =>
    number < block.number && number + 256n >= block.number ? keccak(bytesOfWords(number)) : 0n,
  65: /* COINBASE */ () => 0n,
  66: /* TIMESTAMP */ ({ host }) => host.block.timestamp,
  67: /* NUMBER */ ({ host }) => host.block.number,
  68: /* PREVRANDAO */ () => 0n,
  69: /* GASLIMIT */ () => GAS,
  70: /* CHAINID */ () => 1n,
  71: /* SELFBALANCE */ ({ account }) => account.balance,
  72: /* BASEFEE */ () => 0n,
  73: /* BLOBHASH */ (_frame, _index) => 0n,
  74: /* BLOBBASEFEE */ () => 1n,
  81: /* MLOAD */ (frame, offset) => frame.load(offset),
  84: /* SLOAD */ ({ account }, slot) => account.storage.get(slot) ?? 0n,
  89: /* MSIZE */ ({ memorySize }) => BigInt(memorySize),
  // It falls as code runs, so that loops which watch their gas come to an end.
  90: /* GAS */ ({ host }) => BigInt(Math.max(host.fuel, 0) * 10),
  92: /* TLOAD */ ({ account }, slot) => account.transient.get(slot) ?? 0n,
  240: /* CREATE */ (frame, value, offset, size) => create(frame, value, offset, size),
  241: /* CALL */ (frame, _gas, to, value, a, b, c, d) => {
    if (value > 0n) frame.mustBeWritable();
    return call(frame, to, { value }, a, b, c, d);
  },
  242: /* CALLCODE */ (frame, _gas, to, value, a, b, c, d) =>
    call(frame, to, { value, address: frame.message.address }, a, b, c, d),
  244: /* DELEGATECALL */ (frame, _gas, to, a, b, c, d) => {
    const { caller, address, value } = frame.message;
    return call(frame, to, { caller, address, value, pays: false }, a, b, c, d);
  },
  245: /* CREATE2 */ (frame, value, offset, size, salt) => create(frame, value, offset, size, salt),
  250: /* STATICCALL */ (frame, _gas, to, a, b, c, d) => call(frame, to, { isStatic: true }, a, b, c, d),
};

/** Those that leave nothing. */
export const commands: Record<number, Instruction<void>> = {
  55: /* CALLDATACOPY */ (frame, to, from, size) => frame.copy(frame.message.data, to, from, size),
  57: /* CODECOPY */ (frame, to, from, size) => frame.copy(frame.code, to, from, size),
  60: /* EXTCODECOPY */ (frame, address, to, from, size) =>
    frame.copy(frame.host.codeAt(toAddress(address)), to, from, size),
  62: /* RETURNDATACOPY */ (frame, to, from, size) => {
    if (from + size > frame.returned.length) throw HALT;
    frame.copy(frame.returned, to, from, size);
  },
  82: /* MSTORE */ (frame, offset, word) => frame.save(offset, word),
  83: /* MSTORE8 */ (frame, offset, word) => frame.range(offset, 1n).fill(Number(word & 0xffn)),
  85: /* SSTORE */ (frame, slot, word) => {
    const { host, account, message } = frame;
    frame.mustBeWritable();
    host.fuel -= 50;
    host.tracer.stored?.(message.address, slot, account.storage.get(slot) ?? 0n, word);
    host.store(account.storage, slot, word);
  },
  93: /* TSTORE */ (frame, slot, word) => {
    frame.mustBeWritable();
    frame.host.storeTransient(frame.account, slot, word);
  },
  94: /* MCOPY */ (frame, to, from, size) => frame.copy(frame.range(from, size), to, 0n, size),
  160: /* LOG0 */ (frame, offset, size) => log(frame, offset, size),
  161: /* LOG1 */ (frame, offset, size, a) => log(frame, offset, size, a),
  162: /* LOG2 */ (frame, offset, size, a, b) => log(frame, offset, size, a, b),
  163: /* LOG3 */ (frame, offset, size, a, b, c) => log(frame, offset, size, a, b, c),
  164: /* LOG4 */ (frame, offset, size, a, b, c, d) => log(frame, offset, size, a, b, c, d),
};

/** Those that end the call. */
export const endings: Record<number, Instruction<void>> = {
  0: /* STOP */ () => undefined,
  243: /* RETURN */ (frame, offset, size) => {
    frame.outcome = { ok: true, output: frame.range(offset, size) };
  },
  253: /* REVERT */ (frame, offset, size) => {
    frame.outcome = { ok: false, output: frame.range(offset, size) };
  },
  255: /* SELFDESTRUCT */ (frame, heir) => {
    frame.mustBeWritable();
    frame.host.destroy(frame.message.address, toAddress(heir));
  },
};
