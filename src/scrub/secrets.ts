import { unescape as decodePercents } from 'node:querystring';
import { domainRule } from './addresses.ts';
import { isPasswordKey, kindOfKey } from './key-kinds.ts';
import { plainText } from './plain-view.ts';
import { PublicData } from './public-data.ts';
import { Replacer, type Rule } from './replacer.ts';

const LEAST_TOKEN = 6;
/** From this length a value is no part of another word by chance. */
const UNMISTAKABLE = 12;
/** From this length a value is taken for a token even if it is all letters. */
const LEAST_WORDLIKE_TOKEN = 16;
const MAX_NAME = 80;
/** Everyday names, and the length from which a value is a token: CNKI signs its links with `v`, `p`, `id` and `cid`. */
const LEAST_TOKEN_BY_KEY = new Map(Object.entries({ v: 32, p: 65, id: 65, cid: 65 }));
/** In a request, where they are an OAuth code and an API key. In a reply they name all sorts of things. */
const SENT_TOKEN_KEY = /^(code|key)$/;
const LEAST_SENT_TOKEN = 20;

const TOKEN_CHARACTERS = /^[\w+=~%@!*$|-][\w+/=.~%:@!*$|-]*$/;
const COMMON_WORD =
  /^(undefined|null|true|false|none|default|unknown|anonymous|guest|string|number|object|boolean|function|include|same-origin|required|hidden|deleted|expired|password|(user|login)_?(name)?|e?mail|phone|authorization|signature|session|bearer|(x[-_])?((access|auth|[cx]srf|refresh|id|session|api)[-_]?)?(token|id|key))$/i;
/** What a page shows where a name would be, when nobody is signed in. */
const LABEL =
  /登[录陆]|注册|退出|请输入|我的|^(用户名?|账号|帐号|邮箱|手机号?|机构(名称)?|单位|作者|游客|匿名|个人(中心)?|读者|朋友|图书馆)$|\b(log|sign) ?(in|out|up)\b|[{}<>$]|[:：]$/i;
const NOT_RANDOM = /^([a-z]+|[A-Z][a-z]+|[a-z]{2}[-_][A-Za-z]{2,4}|[\d.:-]{1,10}|\d+x\d+|https?:.*|\w+\/\w+)$/;
/** Letters and digits mixed, or a long run of both cases. A date, an address or a file's name is none. */
const MACHINE_MADE =
  /^(?!\d{4}-\d\d-\d\d|https?:|.*\.[a-z]{2,4}$)(?:(?=.*\d)(?=.*[A-Za-z]).{8}|(?=.*[a-z])(?=.*[A-Z]{3}).{20})/;
const PUNCTUATED_PASSWORD = /^(?=.*\d)(?=.*[a-z])(?=.*[#&^?,;])[^\s{}()<>[\]]{6,64}$/i;
const PHONE_NUMBER = /^(?!\d{4}-\d\d-\d\d|1\d{12}$)(?=(?:\D*\d){7})[\w+()* .-]{7,24}$/;

export const isTellingKey = (key: string): boolean => LEAST_TOKEN_BY_KEY.has(key) || kindOfKey(key) !== undefined;

/**
 * What stands for a secret. It is numbered, not derived from the secret, which could then be guessed. It has the
 * secret's length in bytes and no character that any format escapes; a number stays a number.
 */
function placeholder(secret: string, serial: number): string {
  const length = Buffer.byteLength(secret);
  if (/^\d{6,}$/.test(secret)) return `900${String(serial).padStart(length - 3, '0')}`;
  const long = `scrubbed${serial}`;
  return (long.length <= length ? long : `xx${serial}`).padEnd(length, 'x');
}

export const isPlaceholder = (text: string): boolean => /^((scrubbed|xx)\d+x*|900\d{3,})$/.test(text);

/** The values that must not be published, each with its placeholder. */
export class Secrets {
  readonly publicData = new PublicData();
  readonly replacer = new Replacer(this.publicData);
  readonly #rules = new Map<string, Rule>();

  get values(): string[] {
    return [...this.#rules.values()].map(({ value }) => value);
  }

  #add(value: string, spared: Rule['spared']): void {
    // A real account number may look like the placeholder of one.
    if (value.length < 2 || (isPlaceholder(value) && /\D/.test(value))) return;
    const id = plainText(value).toLowerCase();
    const known = this.#rules.get(id);
    if (known) {
      // The strictest reading of a value holds.
      if (known.spared && spared !== 'everywhere') known.spared = spared;
      return;
    }
    const border = (edge = ''): RegExp | undefined =>
      /\w/.test(edge) && (value.length < UNMISTAKABLE || /^\d+$/.test(value)) ? /[A-Za-z\d]/ : undefined;
    const joins = { before: border(value[0]), after: border(value.at(-1)) };
    const rule = { value, replacement: placeholder(plainText(value), this.#rules.size + 1), spared, joins };
    this.#rules.set(id, rule);
    this.replacer.add(rule);
  }

  /** A value that the user gave as private: a word to scrub, a key, a proxy's account. */
  addGiven(value: string | undefined): void {
    if (value) this.#add(value.trim(), 'in-papers');
  }

  addAccountIn(address: string): void {
    const { username, password } = new URL(address);
    for (const part of [username, password]) this.addGiven(decodePercents(part));
  }

  /** A server of the user's institution, or a proxy of theirs. */
  addDomain(address: string): void {
    for (const rule of domainRule(address)) this.replacer.add(rule);
  }

  addName(text: string): void {
    const name = text.trim();
    const isTooShort = name.length < (/\p{sc=Han}/u.test(name) ? 2 : 4) || /^\d{1,5}$/.test(name);
    if (isTooShort || name.length > MAX_NAME || COMMON_WORD.test(name) || LABEL.test(name)) return;
    this.#add(name, 'in-papers');
    const owner = /^(.{4,}?) ?(?:图书馆|Librar(?:y|ies))$/i.exec(name)?.[1];
    if (owner) this.#add(owner, 'in-papers');
  }

  addCredential(text: string): void {
    const [, scheme, value = text] = /^(\w+) +(\S+)$/.exec(text) ?? [];
    if (scheme && !/^(bearer|basic|token|negotiate)$/i.test(scheme)) return;
    if (value.length < LEAST_TOKEN || !TOKEN_CHARACTERS.test(value) || COMMON_WORD.test(value)) return;
    if (/^https?:/.test(value)) return;
    this.#add(value, value.length >= UNMISTAKABLE ? undefined : 'in-papers');
    if (scheme?.toLowerCase() !== 'basic') return;
    for (const part of Buffer.from(value, 'base64').toString().split(':')) this.addName(part);
  }

  /** A value that may identify the user, or may be a mere setting or a paper's id. */
  addLikely(value: string): void {
    const isLong = value.length >= LEAST_WORDLIKE_TOKEN && !value.includes('/');
    const isRandom = value.length >= 8 && (isLong || !NOT_RANDOM.test(value));
    if (isRandom && TOKEN_CHARACTERS.test(value) && !COMMON_WORD.test(value)) this.#add(value, 'everywhere');
  }

  /** An e-mail address or a phone number. An author's is left to the paper. */
  addContact(value: string): void {
    if (PHONE_NUMBER.test(value) || /^[^\s@]+@[^\s@]+\.\w+$/.test(value)) this.#add(value, 'everywhere');
  }

  /** A value that only stands near a telling name, and so may be a label or a setting. Its shape decides. */
  addNear(key: string, value: string): void {
    const kind = kindOfKey(key);
    if (kind === 'contact' || kind === 'name') this.addContact(value);
    else if (kind && MACHINE_MADE.test(value) && TOKEN_CHARACTERS.test(value))
      kind === 'credential' ? this.addCredential(value) : this.addLikely(value);
  }

  /** Learns a value if its name gives it away. */
  addKeyed(key: string, value: string): void {
    const isLong = value.length >= (LEAST_TOKEN_BY_KEY.get(key) ?? Infinity);
    const kind = isLong && key === 'v' ? 'credential' : kindOfKey(key);
    if (kind === 'name') this.addName(value);
    else if (kind === 'account' && /^\d{6,}$/.test(value)) this.#add(value, 'everywhere');
    else if (kind === 'account') this.addLikely(value);
    else if (kind === 'credential' && isPasswordKey(key) && PUNCTUATED_PASSWORD.test(value)) this.addGiven(value);
    else if (kind === 'credential') this.addCredential(value);
    else if (kind) this.addNear(key, value);
    else if (isLong) this.addLikely(value);
  }

  /** A field that was sent to a site, so it is a real value and no label. */
  addSent(key: string, value: string): void {
    if (isPasswordKey(key) && value.length >= 4 && !COMMON_WORD.test(value)) this.addGiven(value);
    if (SENT_TOKEN_KEY.test(key) && value.length >= LEAST_SENT_TOKEN && /\d/.test(value)) this.addLikely(value);
    this.addKeyed(key, value);
  }
}
