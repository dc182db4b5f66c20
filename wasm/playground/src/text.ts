/** Characters that show nothing, or that reorder the text around them. */
export const INVISIBLE =
  /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u200c\u2028\u2029\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu;

export function codePointName(code: number): string {
  return `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Spells out invisible characters, so that a name cannot pass for another. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (char) => `<${codePointName(char.codePointAt(0) ?? 0)}>`);
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Joins words as they would be typed in a POSIX shell. */
export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w.,/=:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
