import { getDomain } from 'tldts';
import { InputError } from '../errors.ts';
import { type Message, say } from '../words/message.ts';

const TIMEOUT_MS = 15_000;

/** The error does not repeat what was typed, which may hold a secret. */
export function readWebhook(text: string): string {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new InputError('The webhook should be an address that begins with https:// or http://.');
}

/** All of a webhook that may be shown. Some services put the secret in the host's first label. */
export function webhookLabel(webhook: string): string {
  const { hostname } = new URL(webhook);
  return `${getDomain(hostname) ?? hostname}/…`;
}

/** Posts one message. Gives why it was not taken, in words that hold nothing of the address. */
export async function postToWebhook(
  webhook: string,
  message: { id: string },
  signal?: AbortSignal,
): Promise<Message | undefined> {
  const url = new URL(webhook);
  const headers = new Headers({ 'content-type': 'application/json', 'idempotency-key': message.id });
  try {
    if (url.username || url.password) {
      const credentials = decodeURIComponent(`${url.username}:${url.password}`);
      headers.set('authorization', `Basic ${Buffer.from(credentials).toString('base64')}`);
      [url.username, url.password] = ['', ''];
    }
    const reply = await fetch(url, {
      method: 'POST',
      headers,
      body: JSON.stringify(message),
      // A redirect would turn the POST into a GET, and pass for a delivery.
      redirect: 'manual',
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
    await reply.body?.cancel();
    return reply.ok ? undefined : say('webhookRefused', { status: reply.status });
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return say('webhookUnreached', { cause: cause?.code ?? name });
  }
}
