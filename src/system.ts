import { createRequire } from 'node:module';
import { messageOf, SetupError } from './errors.ts';

export const VERSION: string = createRequire(import.meta.url)('siku/package.json').version;

export function processExists(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const PURPOSES = { libsql: 'SQLite', '@node-rs/jieba': 'the word segmenter' };
type NativePackage = keyof typeof PURPOSES;

/** Says why a prebuilt binary did not load, and what to do. A loader may wrap the cause in errors of its own. */
export function nativeFailure(
  name: NativePackage,
  error: unknown,
  { platform, arch }: { platform: string; arch: string } = process,
): SetupError {
  const causes: NodeJS.ErrnoException[] = [];
  for (let cause = error; cause instanceof Error; cause = cause.cause) causes.push(cause);
  // The file is there, but the system cannot load it. jieba keeps only the message, which is in the system's language.
  const refusal = causes.find(
    ({ code, message }) => code === 'ERR_DLOPEN_FAILED' || /^(?!Cannot find module).*\.(node|so)\b/s.test(message),
  );
  const otherNode = platform === 'win32' && arch === 'arm64' ? 'install the x64 build of Node' : 'use another machine';
  const otherWay = name === 'libsql' ? `${otherNode}, or keep the library in MySQL` : otherNode;
  const advice = !refusal
    ? `no build of it for ${platform} on ${arch} is installed. Install Siku again, with its optional dependencies; if there is no such build, ${otherWay}`
    : platform === 'win32'
      ? 'a DLL that it needs is missing. Install the Microsoft Visual C++ Redistributable'
      : `${messageOf(refusal)}. Install Siku again on this machine, or update the system`;
  return new SetupError(`Cannot load ${PURPOSES[name]} (${name}): ${advice}.`, { cause: error });
}

/** Loads a package that has a prebuilt binary. One that this machine cannot run is no fault in Siku. */
export function requireNative<Module>(name: NativePackage): Module {
  try {
    return createRequire(import.meta.url)(name);
  } catch (error) {
    throw nativeFailure(name, error);
  }
}
