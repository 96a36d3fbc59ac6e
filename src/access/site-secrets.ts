import type { SiteSecrets } from '../../scrapers/contract.ts';
import { StopSourceError } from '../errors.ts';
import { Secrets } from '../scrub/secrets.ts';
import { say } from '../words/message.ts';
import { isLoopback } from './addresses.ts';

/**
 * The variable that holds a secret for one host. The user names the host by setting it, so no recipe can read another
 * variable or send this one elsewhere. Two hosts never share a name, and plain HTTP counts as another port.
 * @example variableOf('password', new URL('https://my-shop.example')) // SIKU_SECRET_PASSWORD_AT_MY__SHOP_EXAMPLE
 */
export function variableOf(name: string, url: URL): string {
  if (!/^(?:[a-z\d]+(?:-+[a-z\d]+)*(?:\.(?=.)|$))+$/.test(url.hostname))
    throw new StopSourceError(say('secretHostUnnamed', { host: url.host }));
  const port = url.port || (url.protocol === 'https:' || isLoopback(url.href) ? '' : '80');
  const place = url.hostname.replaceAll('-', '__').replaceAll('.', '_') + (port && `_${port}`);
  return `SIKU_SECRET_${name}_AT_${place}`.toUpperCase();
}

/** The environment's secrets, for a source with these hosts. `isTraced`: Playwright notes all that is typed and sent. */
export function siteSecrets(hosts: readonly string[], { isTraced = false } = {}): SiteSecrets {
  const known = new Secrets();
  const places = hosts.map((host) => host.replaceAll('-', '__').replace(/[.:]/g, '_').toUpperCase());
  // A page may show a secret on a day when the kept cookies have spared typing it.
  for (const [variable, value] of Object.entries(process.env))
    if (places.includes(/^SIKU_SECRET_[A-Z\d]+_AT_(\w+?)(?:_80)?$/.exec(variable)?.[1] ?? '')) known.addGiven(value);
  return {
    isSetAt: (name, url) => Boolean(process.env[variableOf(name, url)]),
    valueAt(name, url) {
      const variable = variableOf(name, url);
      const value = process.env[variable];
      if (!value) throw new StopSourceError(say('secretUnset', { name, host: url.host, variable }));
      if (isTraced) throw new StopSourceError(say('secretInTrace'));
      known.addGiven(value);
      return value;
    },
    conceal: (text) => known.replacer.text(text),
  };
}
