// A file name is bytes, and need not be UTF-8. In such a name, byte 0x80 and above travels as the
// lone surrogate 0xDC80 and above, which no real text holds.
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

const encoder = new TextEncoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * Returns the text of valid UTF-8, and undefined for other bytes.
 * @param {Uint8Array} bytes
 */
export function decodeText(bytes) {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} bytes */
export function decodeName(bytes) {
  return (
    decodeText(bytes) ??
    Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE_BASE + byte)).join("")
  );
}

/** @param {string} name */
export function encodeName(name) {
  if (!hasEscapedBytes(name)) return encoder.encode(name);
  const parts = name.split(ESCAPED_BYTE);
  return concat(
    parts.map((part, i) => (i % 2 ? Uint8Array.of(part.charCodeAt(0) - ESCAPE_BASE) : encoder.encode(part))),
  );
}

/** @param {string} name */
export function hasEscapedBytes(name) {
  return ESCAPED_BYTE.test(name);
}

/** @param {Uint8Array[]} chunks */
export function concat(chunks) {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Collects what is written to a stream. */
export function recorder() {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  return {
    /** @param {Uint8Array} bytes */
    write(bytes) {
      text += decoder.decode(bytes, { stream: true });
    },
    text: () => text + decoder.decode(),
  };
}
