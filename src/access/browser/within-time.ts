/** The promise's value, or `undefined` if it fails or takes too long: a hung page answers nothing, not even "close". */
export function withinTime<Value>(promise: Promise<Value>, timeoutMs = 5_000): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs, undefined);
    promise.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}
