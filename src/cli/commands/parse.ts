import { InputError, RetryError } from '../../errors.ts';
import { defineCommand, libraryOptions, textArgument, textOption } from '../command.ts';
import { printJson } from '../output/terminal.ts';

export default defineCommand({
  command: 'parse <source> <file>',
  describe: 'Read a saved page or reply of a source, and print what it holds as JSON',
  builder: (yargs) =>
    yargs
      .positional(
        'source',
        textArgument('Its source, a recipe, "auto" for papers on any site, or "page" for any article'),
      )
      .positional('file', textArgument('The saved page or reply, or a HAR file'))
      .options({
        url: textOption('The address that it was saved from; in a HAR, the one to read'),
        config: libraryOptions.config,
        // The result is always JSON, but a script may ask for it as it does of every other command.
        json: { type: 'boolean', hidden: true },
      })
      .example('$0 parse cnki results.html', 'The papers on a saved CNKI result page')
      .example('$0 parse auto results.html', 'The papers on a page of any site, read with no selectors')
      .example('$0 parse page news.html', 'The title, date, author and text of a saved article'),
  async handler({ source: name, file, url, config }) {
    const { findSource } = await import('../../crawl/plan/choose-sources.ts');
    const { printedReading } = await import('../../../scrapers/kit/readings.ts');
    const { loadConfig } = await import('../../config/load.ts');
    const { settingsFor } = await import('../../access/settings.ts');
    const { unzipped } = await import('../../recording/har/content.ts');
    const { readSaved } = await import('../../recording/har/har.ts');
    const { pageInHar, readingOfHar } = await import('../../recording/har/reading-of-har.ts');
    if (url !== undefined && !URL.canParse(url))
      throw new InputError('--url should be a whole address, with https://.');
    const settings = await loadConfig(config);
    const kind = name.toLowerCase();
    const source = kind === 'page' || kind === 'auto' ? undefined : await findSource(name, settings);
    const read = await readSaved(file);
    const saved = Array.isArray(read) ? read : (unzipped(read) ?? read);
    if (saved.length === 0 && read.length > 0) throw new InputError(`${file} is damaged, or too large to unzip.`);
    try {
      if (kind === 'auto') {
        const { inferReading } = await import('../../../scrapers/infer/infer.ts');
        if (!Array.isArray(saved)) return printJson(printedReading(inferReading(saved, { url })));
        return printJson(readingOfHar({ hosts: [], parse: inferReading }, saved, { name: file, url, selectors: {} }));
      }
      if (!source) {
        const { readSavedPage } = await import('../../site/article/read-article.ts');
        const page = Array.isArray(saved) ? pageInHar(saved, file, url) : { body: saved, url };
        return printJson(readSavedPage(page.body, file, page.url));
      }
      const { selectors } = settingsFor(source, settings);
      if (Array.isArray(saved)) return printJson(readingOfHar(source, saved, { name: file, url, selectors }));
      printJson(printedReading(source.parse(saved, { url, selectors })));
    } catch (error) {
      // What a crawl would ask for again is, in a file, bad input.
      throw error instanceof RetryError ? new InputError(`Cannot read ${file}: ${error.message}.`) : error;
    }
  },
});
