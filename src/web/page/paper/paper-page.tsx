import './paper-page.css';
import type { ComponentChild, JSX } from 'preact';
import { CITATION_STYLES, type CitationStyle, EXPORT_FORMATS } from '../../../formats/export/formats.ts';
import { PAPER_FIELDS, type PaperField } from '../../../paper/fields.ts';
import type { Paper } from '../../../paper/record.ts';
import { link } from '../shell/address.ts';
import { useApi } from '../shell/api.ts';
import { useTitle } from '../shell/page.ts';
import { citationStyle, dateAndTime, languageOf } from '../shell/preferences.ts';
import { FactList, Options, Problem } from '../ui/controls.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { OutsideLink, SourceName } from '../ui/inline-text.tsx';
import { Flags, Imprint, Keywords } from './paper-item.tsx';
import { typeset } from './typeset.ts';
import { fields, t, types } from './words.ts';

/** These have places of their own. Every other field is a row of the record. */
const SHOWN_APART: PaperField[] = [
  'type',
  'title',
  'titleEn',
  'authors',
  'authorsCut',
  'affiliations',
  'authorAffiliations',
  'abstract',
  'abstractEn',
  'opening',
  'keywords',
  'keywordsEn',
  'onlineFirst',
  'retracted',
  'doi',
  'otherDois',
  'references',
];
const PLAIN_FIELDS = PAPER_FIELDS.filter((field) => !SHOWN_APART.includes(field));

function DoiLink({ doi }: { doi: string }): JSX.Element {
  const href = `https://doi.org/${encodeURIComponent(doi).replaceAll('%2F', '/')}`;
  return <OutsideLink href={doi.startsWith('10.') ? href : null}>{doi}</OutsideLink>;
}

function Heading({ paper }: { paper: Paper }): JSX.Element {
  const numbered = paper.authorAffiliations && paper.affiliations.length > 1;
  return (
    <header class="stack tight">
      <p class="row muted">
        <span class="tag">{types[paper.type]}</span>
        <Flags paper={paper} />
        <Imprint paper={paper} />
      </p>
      <h1 lang={languageOf(paper.title)}>{paper.title}</h1>
      {paper.titleEn && (
        <p class="title-en" lang="en">
          {paper.titleEn}
        </p>
      )}
      <p class="names">
        {paper.authors.map((author, at) => (
          <a key={at} href={link('/', { author })} lang={languageOf(author)}>
            {author}
            {numbered && <sup>{paper.authorAffiliations?.[at]?.map((position) => position + 1).join(',')}</sup>}
          </a>
        ))}
        {paper.authorsCut && <span>{t.etAl}</span>}
      </p>
      <ol class="muted small" aria-label={fields.affiliations}>
        {paper.affiliations.map((affiliation, at) => (
          <li key={at}>
            {numbered && <sup>{at + 1} </sup>}
            {affiliation}
          </li>
        ))}
      </ol>
    </header>
  );
}

function Abstract({ heading, text, keywords = [] }: { heading: string; text?: string | null; keywords?: string[] }) {
  if (!text && keywords.length === 0) return null;
  return (
    <section class="stack tight">
      <h2>{heading}</h2>
      {text && (
        <p class="abstract" lang={languageOf(text)}>
          {typeset(text)}
        </p>
      )}
      <Keywords keywords={keywords} />
    </section>
  );
}

function Details({ paper }: { paper: Paper }): JSX.Element {
  const dois = [paper.doi ?? [], paper.otherDois ?? []].flat();
  const rows: [string, ComponentChild[]][] = [
    ...PLAIN_FIELDS.map((field): [string, ComponentChild[]] => [
      fields[field],
      [paper[field] ?? []].flat().map(String),
    ]),
    [fields.doi, dois.map((doi) => <DoiLink key={doi} doi={doi} />)],
    [fields.addedAt, [dateAndTime(paper.addedAt)]],
  ];
  return (
    <section class="stack tight">
      <h2>{t.details}</h2>
      <FactList rows={rows} />
      {!!paper.references?.length && (
        <details>
          <summary>
            {fields.references} ({paper.references.length})
          </summary>
          <ol class="small">
            {paper.references.map((reference) => (
              <li key={reference}>
                <DoiLink doi={reference} />
              </li>
            ))}
          </ol>
        </details>
      )}
    </section>
  );
}

function Sources({ paper }: { paper: Paper }): JSX.Element {
  return (
    <section class="card stack tight">
      <h2>{fields.sources}</h2>
      <ul class="stack tight">
        {paper.sources.map(({ source, id, url, file, index, inferred }, at) => (
          <li key={at}>
            <OutsideLink class="row spread holder" href={url}>
              <SourceName source={source} />
              {url && <Icon name="outside" />}
            </OutsideLink>
            <p class="muted small">{file ? t.entry(file.replace(/.*[\\/]/, ''), (index ?? 0) + 1) : id}</p>
            {inferred && <p class="muted small">{t.inferred}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Citation({ id }: { id: number }): JSX.Element {
  const style = citationStyle.use();
  const { data, error } = useApi<{ citation: string }>(`/papers/${id}/citation?style=${style}`);
  return (
    <section class="card stack tight">
      <div class="row spread">
        <h2>{t.cite}</h2>
        <select
          class="small"
          aria-label={t.style}
          value={style}
          onChange={({ currentTarget }) => citationStyle.set(currentTarget.value as CitationStyle)}
        >
          <Options values={CITATION_STYLES} nameOf={(one) => EXPORT_FORMATS.find(({ name }) => name === one)?.label} />
        </select>
      </div>
      <Problem error={error} />
      {data && <CopyButton class="primary" text={data.citation} label={t.copyCitation} />}
      <p class="citation">{data?.citation}</p>
    </section>
  );
}

function Similar({ id }: { id: number }): JSX.Element | null {
  const { data } = useApi<{ hits: Paper[] }>(`/papers/${id}/similar`);
  if (!data?.hits.length) return null;
  return (
    <section class="stack tight">
      <h2>{t.similar}</h2>
      <ul class="similar">
        {data.hits.map((paper) => (
          <li key={paper.id}>
            <a href={`/papers/${paper.id}`} lang={languageOf(paper.title)}>
              {paper.title}
            </a>
            <p class="muted small">{[paper.authors[0], paper.venue, paper.year].filter(Boolean).join(' · ')}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** It has no COinS, which Zotero would prefer to the fuller meta tags that the server wrote. */
export function PaperPage({ id }: { id: number }): JSX.Element {
  const { data: paper, error } = useApi<Paper>(`/papers/${id}`);
  useTitle(paper?.title);
  if (error?.status === 404) {
    return (
      <div class="blank">
        <h1>{t.missing}</h1>
        <a href="/">{t.back}</a>
      </div>
    );
  }
  if (!paper) return <Problem error={error} />;
  return (
    <article class="paper">
      <div class="stack">
        <Heading paper={paper} />
        <Abstract
          heading={paper.abstract ? fields.abstract : fields.keywords}
          text={paper.abstract}
          keywords={paper.keywords}
        />
        <Abstract heading={fields.opening} text={paper.opening} />
        <Abstract
          heading={paper.abstractEn ? fields.abstractEn : fields.keywordsEn}
          text={paper.abstractEn}
          keywords={paper.keywordsEn}
        />
        <Details paper={paper} />
      </div>
      <div class="stack">
        <Sources paper={paper} />
        <Citation id={id} />
        <Similar id={id} />
      </div>
    </article>
  );
}
