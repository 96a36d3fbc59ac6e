import type { JSX } from 'preact';
import type { Paper } from '../../../paper/record.ts';
import type { Highlights } from '../../../search/search-types.ts';
import { link } from '../shell/address.ts';
import { Highlighted } from '../ui/highlighted.tsx';
import { t } from './words.ts';

interface PaperProps {
  paper: Paper;
  highlights?: Highlights;
}

export function Flags({ paper }: PaperProps): JSX.Element {
  return (
    <>
      {paper.retracted && <strong class="tag bad">{t.retracted}</strong>}
      {paper.onlineFirst && <span class="tag">{t.onlineFirst}</span>}
    </>
  );
}

/** As a reference gives it: 文献, 2013, 35(1): 56-75. */
export function Imprint({ paper, highlights }: PaperProps): JSX.Element {
  const { venue, year, volume, issue, pages } = paper;
  const numbers = `${[year, volume].filter(Boolean).join(', ')}${issue ? `(${issue})` : ''}`;
  const place = [numbers, pages].filter(Boolean).join(': ');
  return (
    <span class="imprint">
      {venue && (
        <a href={link('/', { venue })}>
          <Highlighted text={venue} ranges={highlights?.venue} />
        </a>
      )}
      {venue && place && ', '}
      {place}
    </span>
  );
}

export function Keywords({ keywords, ranges }: { keywords: string[]; ranges?: Highlights['keywords'] }): JSX.Element {
  return (
    <span class="keywords">
      {keywords.map((keyword, at) => (
        <a key={keyword} class="tag" href={link('/', { keyword })}>
          <Highlighted text={keyword} ranges={ranges?.[at]} />
        </a>
      ))}
    </span>
  );
}
