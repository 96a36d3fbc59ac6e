import type { ListingState } from '../../db/schema/runs.ts';
import { SikuError } from '../errors.ts';

/** A source stops for this run. The state and message are what the closing table shows. */
export class Halt extends SikuError {
  readonly state: ListingState;

  constructor(state: ListingState, reason: string) {
    super(reason);
    this.state = state;
  }
}
