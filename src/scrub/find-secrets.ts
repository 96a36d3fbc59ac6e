import type { CheerioAPI } from 'cheerio';
import { kindOfKey } from './key-kinds.ts';
import { plainText } from './plain-view.ts';
import { isTellingKey, type Secrets } from './secrets.ts';

const KEY = /(?<![\w$-])([\w$-]{1,40})["']?\]?\s{0,8}[:=]\s{0,8}/g;
const QUOTED_VALUE = /"([^"\n]{1,8192})"|'([^'\n]{1,8192})'|`([^`$\n]{1,8192})`|(\d+)\b(?![\w.%-])/y;
const PARAMETER_VALUE = /([^\s"'`&;,#<>(){}\\]{1,4096})(?![^\s"'`&;,#<>)}\\])/y;
const XML_FIELD = /<([\w:-]{2,40})>([^<>]{2,8192})<\//g;
const SELF_EVIDENT =
  /\beyJ[\w-]{8,1000}\.eyJ[\w-]{8,}\.[\w-]*|\bBearer [\w+/=.~-]{12,}|\b(?:AKIA[A-Z\d]{16}|AIza[\w-]{35}|gh[opsu]_\w{36}|sk-[\w-]{0,20}[A-Za-z\d]{32}[\w-]{0,200})/g;
const PRIVATE_KEY = /PRIVATE KEY-----([^-]{1,8192})/g;
const BASE64_JSON = /(?<![\w+/-])eyJ[\w+/-]{12,8192}/g;
/** As in `setItem("token", "…")` and `{ "name": "token", "value": "…" }`. */
const ARGUMENTS =
  /["'`]([\w$.:-]{2,60})(?=["'`]\s{0,40},\s{0,40}(?:["']?value["']?\s{0,8}:\s{0,8}|JSON\.stringify\()?["'`]{1,2}(?:Bearer )?([^"'`\n]{6,8192})["'`])/g;
/** A name and a value with no sign between them to say that they belong together. */
const NEIGHBOURS = [
  ARGUMENTS,
  // Unquoted, as in /token/… and data-token=…
  /(?<![\w$-])([\w-]{2,40})(?=(?:\/|: ?| ?= ?)([\w-]{11,4096})(?![\w(.[-]))/g,
  /<([\w:-]{2,40})(?: [^<>]{0,200})?>(?=\s{0,40}(?:<!\[CDATA\[)?([^\s<>\]]{6,8192}))/g,
];
/** A name whose value is an object or a list, perhaps inside a string or as a call's second argument. */
const NEST = /(?<![\w$-])([\w$-]{2,40})["'`]?\s{0,8}[:=,]\s{0,8}(?:JSON\.stringify\(|["'`])?(?=[{[])/g;
const NESTED_VALUE = /["'`]([^"'`\s,:{}[\]][^"'`\n,{}[\]]{5,8192})["'`](?!\s{0,8}:)/g;
const MAX_NEST_CHARACTERS = 4000;
const SCRIPT_COOKIE = /\bcookie\s{0,8}=\s{0,8}["'`]([\w.-]{1,80})=([^"'`;]{1,4096})/g;
/** Not `logo@2x.png`, nor the `n` of a `\n` before it. */
const E_MAIL =
  /(?:(?<![\w.+\\-])|(?<=\\[nrt]))\w[\w.+-]{0,63}@(?:[a-z\d-]{1,63}\.){1,5}(?!(?:png|jpe?g|gif|svg|webp|avif|m?js|css|json|map)\b)[a-z]{2,20}(?![\w-])/gi;
const SHOWN_PHONE =
  /(?:电话|手机号?码?|\b(?:tel|telephone|phone|mobile))(?:[\s:：]|<[^<>]{1,80}>){1,8}(\+?\(?\d[\d() -]{5,18}\d)(?!\d)/gi;
const USER_OBJECT =
  /(?:(?:current|login)_?user|(?:user|login|account|member)_?(?:info|data)|\buser|\baccount)["']?\s{0,8}[:=,]\s{0,8}(?:JSON\.stringify\(|["'])?\{((?:[^{}]|\{[^{}]{0,500}\}){1,1000})/gi;
const NAME_FIELD = /name["']?\s{0,8}:\s{0,8}["']([^"']{2,80})["']/gi;
const NUMBER_FIELD = /\b(?:id|no)["']?\s{0,8}:\s{0,8}["']?(\d{6,})/gi;
const SHOWN_IP =
  /(?:ip|addr|address|地址)(?:[\s"':：=为是]|is|<[^<>]{1,80}>){1,12}(?!127\.)(\d{1,3}(?:\.\d{1,3}){3})\b/gi;
const TITLED_INSTITUTION =
  /(?:欢迎您?(?:访问|来到|使用|光临|登录))?(\p{sc=Han}{2,15}?(?:大学|学院)|(?:[A-Z][a-z]+ ){1,3}University|University of(?: [A-Z][a-z]+){1,3})/u;
const GREETINGS = [
  /欢迎您?(?!来自|访问|来到|使用|光临|登录)(\p{sc=Han}{2,20}(?:大学|学院|图书馆|研究[院所]|医院))(?=[\s<]|$)/gu,
  /欢迎来自\s{0,40}([^\n<>"]{2,60}?)\s{0,40}的(?:朋友|用户|读者)/g,
  /(?:欢迎您?|您好)[，,:：！!\s]{1,40}([^\s，,。!！<>"']{2,30})(?=[\s!！<"']|$)/g,
  /(?:^|\s)([^\s，,。<>"']{2,30})[，,]\s{0,4}(?:欢迎您|您好)/g,
  /(?:Welcome(?: back)?,|(?:Signed|Logged) in as:?|Access provided by:?)\s{1,40}([\p{L}\d][\p{L}\d.@' -]{2,60})/gu,
];
const ACCOUNT_BOX = /(user|login|account|nick|unit|org)[-_]?name/i;
const INSTITUTION = /(大学|学院|图书馆|研究[院所]|医院|公司)$|\b(University|Library|Institute|College)\b/;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.slice(1).find(Boolean);
}

/** Each `key=value` and `key: "value"` whose key is telling, in an address, JSON or a script. */
export function* telling(text: string): Generator<[key: string, value: string]> {
  const isTelling = new Map<string, boolean>();
  for (const { 0: whole, 1: key = '', index } of text.matchAll(KEY)) {
    if (!isTelling.has(key)) isTelling.set(key, isTellingKey(key));
    if (!isTelling.get(key)) continue;
    const lead = text.slice(Math.max(0, index - 2), index);
    const isParameter = whole === `${key}=` && (/^$|[?#"']$|(?<!&)&$/.test(lead) || /sessionid$/i.test(key));
    const at = index + whole.length;
    const value = (isParameter && matchAt(PARAMETER_VALUE, text, at)) || matchAt(QUOTED_VALUE, text, at);
    if (value) yield [key, value];
  }
  for (const [, key = '', value = ''] of text.matchAll(XML_FIELD)) yield [key, value];
}

function findGreeted(secrets: Secrets, text: string): void {
  for (const greeting of GREETINGS) for (const [, name = ''] of text.matchAll(greeting)) secrets.addName(name);
}

function findSelfEvident(secrets: Secrets, text: string): void {
  for (const [token] of text.matchAll(SELF_EVIDENT)) {
    secrets.addCredential(token);
    const claims = Buffer.from(/\.(eyJ[\w-]+)/.exec(token)?.[1] ?? '', 'base64url').toString();
    for (const [key, value] of telling(claims)) secrets.addKeyed(key, value);
    findInAccount(secrets, claims);
  }
  for (const [, key = ''] of text.matchAll(PRIVATE_KEY))
    for (const line of key.split(/\\+[nr]|\s/)) secrets.addCredential(line);
}

/** The object or list that opens at `start`. */
function nestAt(text: string, start: number): string {
  const rest = text.slice(start, start + MAX_NEST_CHARACTERS);
  let depth = 0;
  for (const { 0: bracket, index } of rest.matchAll(/[{}[\]]/g)) {
    depth += '{['.includes(bracket) ? 1 : -1;
    if (depth === 0) return rest.slice(0, index);
  }
  return rest;
}

function findNeighbours(secrets: Secrets, text: string): void {
  for (const pattern of NEIGHBOURS)
    for (const [, key = '', value = ''] of text.matchAll(pattern)) secrets.addNear(key, value);
}

/** Learns the values that stand at any depth under a telling name. */
function findNested(secrets: Secrets, text: string): void {
  for (const { 0: opening, 1: key = '', index } of text.matchAll(NEST)) {
    if (!kindOfKey(key)) continue;
    for (const [, value = ''] of nestAt(text, index + opening.length).matchAll(NESTED_VALUE))
      secrets.addNear(key, value);
  }
}

function findContacts(secrets: Secrets, text: string): void {
  // In a binary reply the bytes around a field may look like part of it.
  if (/[\0-\b]/.test(text)) return;
  for (const [address] of text.matchAll(E_MAIL)) secrets.addContact(address);
  for (const [, number = ''] of text.matchAll(SHOWN_PHONE)) secrets.addContact(number);
}

/** Learns from data that is known to describe the user, where any name or number is theirs. */
export function findInAccount(secrets: Secrets, fields: string): void {
  for (const [, name = ''] of fields.matchAll(NAME_FIELD)) secrets.addName(name);
  for (const [, number = ''] of fields.matchAll(NUMBER_FIELD)) secrets.addKeyed('uid', number);
}

/** Learns from a page of the user's institution, whose title names it. */
export function findInTitle(secrets: Secrets, html: string): void {
  const title = /<title[^<>]{0,100}>([^<]{1,200})/i.exec(html)?.[1] ?? '';
  secrets.addName(TITLED_INSTITUTION.exec(plainText(title))?.[1] ?? '');
}

/** Learns from an address, a header or a body. */
export function findInText(secrets: Secrets, raw: string): void {
  const text = plainText(raw);
  for (const [key, value] of telling(text)) secrets.addKeyed(key, value);
  findSelfEvident(secrets, text);
  for (const [, fields = ''] of text.matchAll(USER_OBJECT)) findInAccount(secrets, fields.replace(/\{[^{}]*\}/g, ''));
  for (const [, address = ''] of text.matchAll(SHOWN_IP)) secrets.addName(address);
  for (const [, name = '', value = ''] of text.matchAll(SCRIPT_COOKIE)) findInCookie(secrets, name, value);
  for (const find of [findGreeted, findNeighbours, findNested, findContacts]) find(secrets, text);
  for (const [encoded] of text.matchAll(BASE64_JSON)) findInText(secrets, Buffer.from(encoded, 'base64').toString());
}

/** Code is full of labels and identifiers under telling keys, so there only what looks made up by a machine counts. */
export function findInScript(secrets: Secrets, code: string): void {
  for (const [key, value] of telling(code))
    if (/\d/.test(value) && /[a-z]/i.test(value) && value.length >= 8) secrets.addKeyed(key, value);
  for (const [, key = '', value = ''] of code.matchAll(ARGUMENTS)) secrets.addNear(key, value);
  findSelfEvident(secrets, code);
}

/** Learns from a page's fields and greetings, and from the boxes that its source says are private. */
export function findInPage(secrets: Secrets, $: CheerioAPI, omit: readonly string[]): void {
  for (const { attribs } of $('input[value], meta[content]')) {
    const value = attribs.value ?? attribs.content ?? '';
    for (const key of [attribs.name, attribs.id]) if (key) secrets.addKeyed(key, value);
  }
  const boxes = $('[class], [id]').filter((_, { attribs }) => ACCOUNT_BOX.test(`${attribs.class} ${attribs.id}`));
  const boxed = new Set(boxes.toArray().map((box) => $(box).text().trim()));
  boxed.delete('');
  // Many different names are a forum's writers, not the one who is signed in.
  if (boxed.size <= 2) for (const name of boxed) secrets.addName(name);
  for (const selector of omit) {
    for (const element of $(selector).filter((_, one) => $(one).children().length === 0)) {
      const text = $(element).text().trim();
      if (INSTITUTION.test(text) && text.length <= 40) secrets.addName(text);
    }
  }
  // The name in a greeting is often in an element of its own.
  const markup = $.html().replace(/<\/?(?:b|i|em|strong|font|span|a)\b[^<>]*>/gi, (tag) =>
    tag[1] === '/' ? '\n' : '',
  );
  findGreeted(secrets, plainText(markup).replace(/\s{2,}/g, '\n'));
}

/** A cookie may be one token, or hold the user's name and more among its own fields. */
export function findInCookie(secrets: Secrets, name: string, raw: string): void {
  const value = plainText(raw).replace(/^"(.*)"$/, '$1');
  secrets.addKeyed(name, value);
  secrets.addLikely(value);
  findInText(secrets, value);
  for (const part of value.split(/["&=|,:]/)) if (/\d/.test(part)) secrets.addLikely(part);
}

export function findInHeader(secrets: Secrets, name: string, value: string): void {
  if (/^(set-)?cookie$/i.test(name)) {
    const pairs = /^set/i.test(name) ? value.split('\n').map((line) => line.split(';', 1)[0] ?? '') : value.split(';');
    for (const pair of pairs) {
      const at = pair.indexOf('=');
      findInCookie(secrets, pair.slice(0, Math.max(0, at)).trim(), pair.slice(at + 1).trim());
    }
  } else {
    secrets.addKeyed(name, value);
    findInText(secrets, value);
  }
}
