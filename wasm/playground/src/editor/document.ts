// Converts between a file's text and the editor's document without changing a byte that was not edited.
import { Text } from "@codemirror/state";
import type { Place } from "../state.ts";

const BOM = "\ufeff";

function lineEnding(text: string): string {
  return text.includes("\r\n") && !/(?<!\r)\n/.test(text) ? "\r\n" : "\n";
}

/** Where line endings are mixed, each carriage return stays in its line, and shows. */
export function toDocument(text: string): Text {
  return Text.of(text.split(lineEnding(text)));
}

export function fromDocument(doc: Text, previousText: string): string {
  return doc.sliceString(0, doc.length, lineEnding(previousText));
}

/** Returns the offsets of a place, in UTF-16 units. */
export function rangeOf(doc: Text, { line = 1, column = 1, end_line, end_column }: Place) {
  const from = offsetOf(doc, line, column);
  return { from, to: Math.max(from, offsetOf(doc, end_line ?? line, end_column ?? column)) };
}

function offsetOf(doc: Text, lineNumber: number, column: number): number {
  const { from, text } = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
  // skillvet's columns leave out a byte-order mark.
  let offset = from === 0 && text.startsWith(BOM) ? 1 : 0;
  for (let passed = 1; passed < column && offset < text.length; passed++) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + offset;
}

/** Returns the one change that turns a document into another, so that the cursor and the scroll stay put. */
export function difference(before: Text, after: Text) {
  const [a, b] = [before.toString(), after.toString()];
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return { from: start, to: a.length - end, insert: after.slice(start, b.length - end) };
}
