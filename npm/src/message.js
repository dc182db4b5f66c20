// The messages that cross the bridge, in the format that wasm/bridge.go describes.
import { encodeName } from "./text.js";

const LENGTH_SIZE = 4;
const NOT_ASCII = /[^\0-\x7f]/;

/**
 * Copies the fields out of a message, since Go goes on to reuse its memory.
 * @param {Uint8Array} message
 */
export function unpack(message) {
  const view = new DataView(message.buffer, message.byteOffset, message.length);
  const fields = [];
  for (let end = 0; end < message.length; ) {
    const start = end + LENGTH_SIZE;
    end = start + view.getUint32(end, true);
    fields.push(message.slice(start, end));
  }
  return fields;
}

/**
 * Measures a message, so that Go can make room for it before it is written there.
 * @param {import("./bridge.js").Fields} values
 */
export function pack(values) {
  // Most fields are short ASCII strings, which are copied sooner than an encoder is called.
  const fields = values.map((value) => {
    if (typeof value === "object") return value;
    const text = String(value);
    return NOT_ASCII.test(text) ? encodeName(text) : text;
  });
  return {
    size: fields.reduce((size, field) => size + LENGTH_SIZE + field.length, 0),
    /**
     * @param {ArrayBufferLike} memory
     * @param {number} address
     */
    copyTo(memory, address) {
      const [bytes, view] = [new Uint8Array(memory), new DataView(memory)];
      for (const field of fields) {
        view.setUint32(address, field.length, true);
        address += LENGTH_SIZE;
        if (typeof field === "object") bytes.set(field, address);
        else for (let i = 0; i < field.length; i++) bytes[address + i] = field.charCodeAt(i);
        address += field.length;
      }
    },
  };
}
