import { SOURCES } from '../../scrapers/sources.ts';

export const sourceNamed = (name) => SOURCES.find((source) => source.name === name);
