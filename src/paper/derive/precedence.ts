import type { KeptObservation } from '../kept-observation.ts';
import type { PaperRecord } from '../record.ts';

/** CNKI numbers an online-first paper by journal, day and time: `11.5529.R.20231107.0957.016`. */
const ONLINE_NUMBER = /\b\d\d\.\d{4}\.[a-z]{1,2}\d?\.(20\d\d)(0[1-9]|1[0-2])([0-3]\d)\.\d{4}\.\d{3}\b/i;
/** Its file name, as `JSJX20231107001`, holds the day of the upload, which may be some days earlier. */
const FILE_NAME = /^[A-Z]{4}(20\d\d)(?:0[1-9]|1[0-2])[0-3]\d[\dA-Z]{3}$/;

/** The record, dated by its address or id if it is an online-first one that states no date. */
export function withOnlineDate(
  record: PaperRecord,
  { source, sourceId, url }: Pick<KeptObservation, 'source' | 'sourceId' | 'url'>,
): PaperRecord {
  if (record.year || record.date || record.volume || record.issue) return record;
  const found =
    ONLINE_NUMBER.exec(`${url} ${sourceId} ${record.doi}`) ?? (source === 'cnki' && FILE_NAME.exec(sourceId ?? ''));
  if (!found) return record;
  return { ...record, onlineFirst: true, year: Number(found[1]), date: found.slice(1).join('-') };
}
