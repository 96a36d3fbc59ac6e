import { squash } from '../../paper/fold.ts';
import { groupBy } from '../../paper/group-by.ts';
import type { Paper } from '../../paper/record.ts';
import type { Author } from '../analysis.ts';
import { byText, commonest, largestFirst, type Mention, members } from '../groups.ts';

/** What stands where there is no author's name. */
const NOBODY = /^(?:|等|佚名|不详|无|anon(?:ymous)?|etal|本[刊报](?:编辑部|记者|讯|评论员)?|编辑部|编者)$/;
/** Past this many, co-authors say little of who someone is, and comparing them would take quadratic time. */
const MOST_COLLEAGUES = 25;

export interface PlacedPaper {
  paper: Paper;
  /** For each affiliation, its institutions. */
  institutions: Mention[][];
}

interface Signature extends Mention {
  /** The institutions that may be this author's. */
  places: Mention[];
  /** The record says that they are. */
  sure: boolean;
  /** The keys of the paper's authors. */
  team: string[];
}

function signaturesOf({ paper, institutions }: PlacedPaper): Signature[] {
  const distinct = (places: Mention[]): Mention[] => [...new Map(places.map((place) => [place.key, place])).values()];
  const all = distinct(institutions.flat());
  const keys = paper.authors.map(squash);
  const team = keys.slice(0, MOST_COLLEAGUES);
  return paper.authors.flatMap((name, at) => {
    const key = keys[at] as string;
    if (NOBODY.test(key)) return [];
    const stated = distinct((paper.authorAffiliations?.[at] ?? []).flatMap((place) => institutions[place] ?? []));
    // The first affiliation is the first author's.
    const known = stated.length > 0 ? stated : at === 0 && keys.length > 1 ? all.slice(0, 1) : [];
    const places = known.length > 0 ? known : all.slice(0, MOST_COLLEAGUES);
    return { paper: paper.id, key, name, places, sure: known.length > 0 || all.length < 2 || keys.length === 1, team };
  });
}

/** Each goes to that one of its possible institutions where the name is best attested. */
function byInstitution(signatures: Signature[]): Signature[][] {
  const support = new Map<string, number>();
  for (const { places, sure } of signatures) {
    for (const { key } of places) support.set(key, (support.get(key) ?? 0) + (sure ? 1 : 1 / places.length));
  }
  const best = ({ places }: Signature): string | undefined =>
    places.map(({ key }) => key).sort((a, b) => (support.get(b) ?? 0) - (support.get(a) ?? 0) || byText(a, b))[0];
  return [...groupBy(signatures, best).values()];
}

/** The people behind one name. */
function peopleOf(signatures: Signature[]): Signature[][] {
  if (signatures.length === 1) return [signatures];
  const people = byInstitution(signatures.filter(({ places }) => places.length > 0));
  const knownTo = new Map<string, Set<Signature[]>>();
  for (const person of people) {
    for (const colleague of person.flatMap(({ team, key }) => team.filter((other) => other !== key))) {
      knownTo.set(colleague, (knownTo.get(colleague) ?? new Set()).add(person));
    }
  }
  const unplaced: Signature[] = [];
  for (const signature of signatures.filter(({ places }) => places.length === 0)) {
    const [person, rival] = new Set(signature.team.flatMap((colleague) => [...(knownTo.get(colleague) ?? [])]));
    (person && !rival ? person : unplaced).push(signature);
  }
  return unplaced.length > 0 ? [...people, unplaced] : people;
}

/** The institutions that all of a person's papers allow. */
function institutionOf(person: Signature[]): string | null {
  const placed = person.filter(({ places }) => places.length > 0);
  const places = placed.flatMap((signature) => signature.places);
  const byKey = groupBy(places, ({ key }) => key);
  const everywhere = [...byKey.values()].filter((mentions) => mentions.length === placed.length);
  const names = everywhere.map((mentions) => commonest(mentions.map(({ name }) => name)));
  return names.sort(byText).join(' / ') || null;
}

/**
 * Tells authors apart by name and institution, most papers first. A paper with no affiliation goes to the one namesake
 * with whom it shares a co-author; failing that, to an entry of that name with no institution.
 */
export function identifyAuthors(papers: PlacedPaper[]): Author[] {
  return [...groupBy(papers.flatMap(signaturesOf), ({ key }) => key).values()]
    .flatMap(peopleOf)
    .map((person) => ({
      name: commonest(person.map(({ name }) => name.replace(/(?<=\p{sc=Han})[.。*]$/u, ''))),
      institution: institutionOf(person),
      ...members(person.map(({ paper }) => paper)),
    }))
    .sort((a, b) => largestFirst(a, b) || byText(a.institution ?? '', b.institution ?? ''));
}
