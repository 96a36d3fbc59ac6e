import { Cron } from 'croner';
import { InputError, messageOf } from '../errors.ts';
import { say } from '../words/message.ts';

export const DEFAULT_SCHEDULE = 'daily';
const NAMED: Record<string, string> = {
  hourly: '0 * * * *',
  daily: '0 7 * * *',
  weekly: '0 7 * * MON',
  monthly: '0 7 1 * *',
};

/** In this machine's time zone. */
export function nextTime(schedule: string, after: Date): Date | null {
  return new Cron(Object.hasOwn(NAMED, schedule) ? (NAMED[schedule] as string) : schedule).nextRun(after);
}

/** A schedule as it is stored. One that would not come round again is refused. */
export function readSchedule(text: string): string {
  const schedule = text.trim().toLowerCase().replace(/\s+/g, ' ');
  try {
    if (schedule.split(' ').length > 6) throw new InputError(say('scheduleRunsOut'));
    const first = nextTime(schedule, new Date());
    if (!first || !nextTime(schedule, first)) throw new InputError(say('scheduleNotRepeated'));
    return schedule;
  } catch (error) {
    const cause = error instanceof InputError ? error.said : messageOf(error).replace(/^Cron\w+: |\.$/g, '');
    throw new InputError(say('badSchedule', { text, cause, names: Object.keys(NAMED) }));
  }
}
