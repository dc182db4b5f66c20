// Go's linker leaves out runs of zeros by cutting a module's data into 100,000 segments. Their headers
// compress worse than the zeros did, and every run of the module pays for each of them.
// The format: https://webassembly.github.io/spec/core/binary/modules.html#data-section

const PREAMBLE_SIZE = 8;
const DATA_SECTION = 11;
// A segment of memory 0 whose address is a constant: the only kind that Go writes.
const [ACTIVE, I32_CONST, END] = [0x00, 0x41, 0x0b];

/**
 * Returns the module with its data in one segment. The memory that it starts with is the same.
 *
 * @param {Uint8Array} module
 */
export function joinData(module) {
  const parts = [module.subarray(0, PREAMBLE_SIZE)];
  for (const sections = reader(module.subarray(PREAMBLE_SIZE)); !sections.done(); ) {
    const id = sections.number();
    const body = id === DATA_SECTION ? oneSegment(sections.bytes()) : sections.bytes();
    parts.push(Uint8Array.of(id, ...encode(body.length)), body);
  }
  return Buffer.concat(parts);
}

/** @param {Uint8Array} section */
function oneSegment(section) {
  const input = reader(section);
  const segments = Array.from({ length: input.number() }, () => {
    const [kind, opcode, address, end] = [input.number(), input.number(), input.number(), input.number()];
    if (kind !== ACTIVE || opcode !== I32_CONST || end !== END) throw new Error("unknown kind of data segment");
    return { address, data: input.bytes() };
  });
  const memory = new Uint8Array(segments.reduce((size, { address, data }) => Math.max(size, address + data.length), 0));
  for (const { address, data } of segments) memory.set(data, address);
  return Buffer.concat([Uint8Array.of(1, ACTIVE, I32_CONST, 0, END, ...encode(memory.length)), memory]);
}

/** @param {Uint8Array} input */
function reader(input) {
  let at = 0;
  function number() {
    let value = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = input[at++];
      value += (byte & 0x7f) * scale;
      if (!(byte & 0x80)) return value;
    }
  }
  function bytes() {
    const length = number();
    at += length;
    return input.subarray(at - length, at);
  }
  return { number, bytes, done: () => at >= input.length };
}

/**
 * @param {number} value
 * @returns {number[]} The value as LEB128.
 */
function encode(value) {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...encode(value >>> 7)];
}
