import { loadSources } from '../../scrapers/sources.ts';

export const SOURCES = await loadSources();

export const sourceNamed = (name) => SOURCES.find((source) => source.name === name);
