import protobuf from 'protobufjs/minimal.js';

const VARINT = 0;
const LENGTH_DELIMITED = 2;
const FRAME_HEAD_BYTES = 5;
const TRAILER_FLAG = 0x80;

/**
 * A protobuf message read by field number. Wanfang publishes no schema, so a field whose wire type is not the expected
 * one reads as absent, where a generated decoder would lose the whole reply.
 */
export class Message {
  readonly byteLength: number;
  readonly #fields = new Map<number, (number | Uint8Array)[]>();

  /** Throws if the bytes are not a message. */
  constructor(bytes: Uint8Array) {
    this.byteLength = bytes.length;
    const reader = protobuf.Reader.create(bytes);
    while (reader.pos < reader.len) {
      const tag = reader.uint32();
      const [field, wireType] = [tag >>> 3, tag & 7];
      if (wireType !== VARINT && wireType !== LENGTH_DELIMITED) {
        reader.skipType(wireType);
        continue;
      }
      const values = this.#fields.get(field) ?? [];
      values.push(wireType === VARINT ? Number(reader.int64().toString()) : reader.bytes());
      this.#fields.set(field, values);
    }
  }

  get fields(): number[] {
    return [...this.#fields.keys()];
  }

  integer(field: number | undefined): number | undefined {
    return this.#values(field).findLast((value) => typeof value === 'number');
  }

  strings(field: number | undefined): string[] {
    return this.#chunks(field).map((bytes) => new TextDecoder().decode(bytes));
  }

  /** Throws if the field holds something else. */
  messages(field: number): Message[] {
    return this.#chunks(field).map((bytes) => new Message(bytes));
  }

  #values(field: number | undefined): (number | Uint8Array)[] {
    return (field && this.#fields.get(field)) || [];
  }

  #chunks(field: number | undefined): Uint8Array[] {
    return this.#values(field).filter((value) => typeof value !== 'number');
  }
}

/** Whether bytes start as a gRPC-web frame does, which no page in any encoding can. */
export function isFramed(body: Uint8Array): boolean {
  return (body[0] === 0 || body[0] === TRAILER_FLAG) && body[1] === 0;
}

/** The message in a gRPC-web body: an empty one where there is only a trailer. Throws if a frame is cut short. */
export function unframe(body: Uint8Array): Message {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const payloads: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + FRAME_HEAD_BYTES + bytes.readUInt32BE(at + 1);
    if (end > bytes.length) throw new RangeError('a frame is cut short');
    if (!(bytes.readUInt8(at) & TRAILER_FLAG)) payloads.push(bytes.subarray(at + FRAME_HEAD_BYTES, end));
    at = end;
  }
  // Protobuf merges messages that are joined end to end.
  return new Message(Buffer.concat(payloads));
}
