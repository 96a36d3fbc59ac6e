import protobuf from 'protobufjs/minimal.js';
import { postedBodyOf } from './content.ts';
import type { Entry } from './har.ts';

const MAX_DEPTH = 12;
const FRAME_HEADER_BYTES = 5;

/** A value that a request carries. `path` says where, and `name` is its last part. */
export interface Field {
  path: string;
  name: string;
  value: string;
}

function parsedJson(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

function flattened(path: string, name: string, raw: unknown, depth = 0): Field[] {
  const value = typeof raw === 'string' ? parsedJson(raw) : raw;
  if (typeof value !== 'object' || value === null) return [{ path, name, value: String(value) }];
  if (depth >= MAX_DEPTH) return [{ path, name, value: JSON.stringify(value) }];
  return Object.entries(value).flatMap(([key, inner]) =>
    flattened(`${path}.${key}`, Array.isArray(value) ? name : key, inner, depth + 1),
  );
}

function formFields(place: string, form: string): Field[] {
  const counts = new Map<string, number>();
  // Bytes that are not UTF-8 would all decode to one replacement character, and two GBK queries look alike.
  const pairs = [...new URLSearchParams(form)].some(([name, value]) => `${name}${value}`.includes('\ufffd'))
    ? new URLSearchParams(form.replaceAll('%', '%25'))
    : new URLSearchParams(form);
  return [...pairs].flatMap(([key, text]) => {
    // A cache-buster may be a bare value, as in "?0.4711".
    const [name, value] = text === '' && /^\d/.test(key) ? ['', key] : [key, text];
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return flattened(`${place}.${name}#${counts.get(name)}`, name, value);
  });
}

/** A protobuf message without its schema. Bytes that are no message are one value. */
function messageFields(path: string, bytes: Uint8Array, depth = 0): Field[] {
  const whole = [{ path, name: '', value: Buffer.from(bytes).toString('latin1') }];
  if (depth >= MAX_DEPTH || bytes.every((byte) => byte >= 32)) return whole;
  const reader = protobuf.Reader.create(bytes);
  const fields: Field[][] = [];
  try {
    while (reader.pos < reader.len) {
      const tag = reader.uint32();
      const at = `${path}.${fields.length}:${tag}`;
      if ((tag & 7) === 2) fields.push(messageFields(at, reader.bytes(), depth + 1));
      else if ((tag & 7) === 0) fields.push([{ path: at, name: '', value: reader.uint64().toString() }]);
      else return whole;
    }
  } catch {
    return whole;
  }
  return fields.flat();
}

function bodyFields(request: Entry['request']): Field[] {
  const body = postedBodyOf(request);
  const mimeType = request.postData?.mimeType ?? '';
  if (body.length === 0) return [];
  if (/grpc|proto/i.test(mimeType)) {
    const bytes = /grpc-web-text/i.test(mimeType) ? Buffer.from(body.toString(), 'base64') : body;
    return messageFields('body', bytes.subarray(/grpc/i.test(mimeType) ? FRAME_HEADER_BYTES : 0));
  }
  if (request.postData?._encoding) return [{ path: 'body', name: '', value: body.toString('latin1') }];
  const text = body.toString();
  const boundary = /boundary="?([^";]+)/i.exec(mimeType)?.[1];
  if (boundary) {
    return text.split(`--${boundary}`).flatMap((part, at) => {
      const [, name = '', value = part] = /\bname="([^"]*)".*?\r\n\r\n(.*)\r\n$/s.exec(part) ?? [];
      return flattened(`body.${at}.${name}`, name, value);
    });
  }
  return /urlencoded/i.test(mimeType) && !/^\s*[{[]/.test(text)
    ? formFields('body', text)
    : flattened('body', '', text);
}

/** Every value in a request's query and body, whether that is a form, JSON or protobuf. */
export function fieldsOf(request: Entry['request']): Field[] {
  return [...formFields('query', new URL(request.url).search), ...bodyFields(request)];
}
