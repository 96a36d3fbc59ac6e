/**
 * What a value is, going by its name. A `credential` is secret wherever it turns up. An `account` number or a `name`
 * may also be a paper's own id, author or affiliation. A `token-like` or `contact` name only hints, as `tokenId`
 * and `phoneCode` do, so there the value's own shape decides.
 */
export type KeyKind = 'credential' | 'account' | 'name' | 'token-like' | 'contact';

const PASSWORD = /pass_?w(or)?d|pwd|(^|_)(pass|mima)$/;
const CREDENTIAL =
  /(token|secret|pass_?w(or)?d|pwd|(api|app|access|auth|user|session)_?key|sess(ion)?_?(id)?|ticket|[cx]srf|jwt|authorization|credential|signature|saml_?(request|response))$|(^|_)(pass|mima|auth|sign|sig|ident|vv|mailto|cookies?)$/;
const ACCOUNT =
  /(^|_)(s|u|l|(user|client|account|member|device|visitor|open|union)_?)id$|(^|_)((student|card|reader)_?(id|no|number)|id_?card)$|^uuid$/;
const PERSON =
  /(^|_)((user|login|real|nick|true|account|show|u)_?name|remote_user|forwarded_for|login_?user\w{0,2}|(user|client|login|remote|real)_?ip|user_?(email|phone|mobile))$|^(x_)?(user|account|e_?mail|mobile|phone|ip)$/;
const INSTITUTION = /(^|_)(org|organi[sz]ation|unit|school|institution|library)_?name$/;
const TOKEN_LIKE =
  /token|secret|pass_?(w(or)?d|phrase|code)|credential|bearer|[cx]srf|(^|_)(o?auth|jwt|pwd|otp|sess(ion)?|ticket|cookie)(s|\d|_|$)|(api|app|access|private|priv|client|consumer|sign(ing)?|encrypt(ion)?|aes|hmac|master|licen[cs]e|subscription)_?key|^[as]k$/;
const CONTACT = /mail|phone|mobile|(^|_)(tel|cell|fax|msisdn|contact|sjhm?|lxdh)(s|\d|_|$)/;

const snakeCase = (key: string): string =>
  key
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .replace(/[^\w]+/g, '_')
    .toLowerCase();

export function kindOfKey(key: string): KeyKind | undefined {
  const name = snakeCase(key);
  if (CREDENTIAL.test(name)) return 'credential';
  if (ACCOUNT.test(name)) return 'account';
  if (PERSON.test(name) || INSTITUTION.test(name)) return 'name';
  if (TOKEN_LIKE.test(name)) return 'token-like';
  return CONTACT.test(name) ? 'contact' : undefined;
}

export const isPasswordKey = (key: string): boolean => PASSWORD.test(snakeCase(key));

/** A key that names the user, as against an institution that may be an author's. */
export const isPersonKey = (key: string): boolean => PERSON.test(snakeCase(key));
