import { appendFileSync } from 'node:fs';

/** A reporter for both Vitest and Playwright. It writes a line for each skipped test, which `npm test` sums up. */
export default class NoteSkips {
  #note(reason) {
    if (process.env.SIKU_TEST_SKIPS)
      appendFileSync(process.env.SIKU_TEST_SKIPS, `${reason ?? 'no reason was given'}\n`);
  }

  onTestCaseResult(test) {
    const { state, note } = test.result();
    if (state === 'skipped') this.#note(note);
  }

  onTestEnd(test, { status }) {
    if (status === 'skipped') this.#note(test.annotations.find(({ type }) => type === 'skip')?.description);
  }

  printsToStdio() {
    return false;
  }
}
