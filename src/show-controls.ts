/** All that steers a terminal, breaks a line unseen or turns the direction of text. Tabs and line feeds are left. */
const CONTROLS = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}\u206A-\u206F\uFFF9-\uFFFB]/gu;

/** Spells control characters out, as `\u202e`. In JSON that is the same value. */
export function showControls(text: string): string {
  return text.replace(CONTROLS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
