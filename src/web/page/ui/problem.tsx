import type { JSX } from 'preact';
import { saidBy } from '../../../errors.ts';
import type { Value } from '../../../words/message.ts';
import type { ApiError } from '../shell/api.ts';
import { languageOf, worded } from '../shell/translated.ts';

interface ProblemProps {
  /** What was thrown, or what a job or a reply said. */
  error: Error | Value | null | undefined;
  /** The query that the error's position points into. */
  query?: string;
  /** What to say first. */
  lead?: string;
}

/** A failure, if there is one. */
export function Problem({ error, query, lead }: ProblemProps): JSX.Element | null {
  if (!error) return null;
  const text = worded(error instanceof Error ? saidBy(error) : error);
  const { position } = error as Partial<ApiError>;
  const [faulty = '␣', ...rest] = query?.slice(position) ?? '';
  return (
    <div class="notice bad stack tight" role="alert">
      <p>
        {lead && <strong>{lead} </strong>}
        <span lang={languageOf(text)}>{text}</span>
      </p>
      {query !== undefined && position !== undefined && (
        <pre>
          {query.slice(0, position)}
          <mark class="fault">{faulty}</mark>
          {rest.join('')}
        </pre>
      )}
    </div>
  );
}
