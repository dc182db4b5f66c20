// Binds CodeMirror to the state of the page.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import type { Finding } from "skillvet";
import { fix, setText } from "../actions.ts";
import { textOf } from "../files.ts";
import { check, findings } from "../reports.ts";
import { attempt, destination, files, generation, old, openPath, view } from "../state.ts";
import { codePointName, INVISIBLE, visible } from "../text.ts";
import { difference, fromDocument, rangeOf, toDocument } from "./document.ts";
import { colours, documentLanguage } from "./languages.ts";
import { theme } from "./theme.ts";

const comparing = new Compartment();
const language = new Compartment();

const loadedExtras = signal<typeof import("./extras.ts") | undefined>(undefined);

/** Returns the extras once they have arrived, which runs the calling effect again. */
function extras() {
  if (!loadedExtras.value)
    void attempt("load the editor's colours", async () => {
      loadedExtras.value = await import("./extras.ts");
    });
  return loadedExtras.value;
}

const openText = computed(() => textOf(files.value.get(openPath.value ?? "")) ?? "");

/** The open file's text in the old version, whose outermost folder may have another name. */
const oldText = computed(() => {
  const [before, path] = [old.value, openPath.value];
  if (view.value !== "compare" || !before || !path) return undefined;
  const inner = (name: string) => name.slice(name.indexOf("/") + 1);
  const renamed = [...before.keys()].find((name) => inner(name) === inner(path) && !files.value.has(name));
  return textOf(before.get(path) ?? before.get(renamed ?? "")) ?? "";
});

export function mountEditor(parent: HTMLElement): void {
  const editor = new EditorView({ parent });
  // Each file keeps its own undo history and cursor.
  const states = new Map<string, EditorState>();
  let shown = { path: "", generation: -1 };

  function show(path: string, text: string): void {
    if (shown.path !== path || shown.generation !== generation.value) {
      states.set(shown.path, editor.state);
      if (shown.generation !== generation.value) states.clear();
      shown = { path, generation: generation.value };
      editor.setState(states.get(path) ?? createState(path, text));
      editor.dispatch({ effects: EditorView.scrollIntoView(editor.state.selection.main.head) });
    }
    if (fromDocument(editor.state.doc, text) === text) return;
    editor.dispatch({
      changes: difference(editor.state.doc, toDocument(text)),
      annotations: isolateHistory.of("full"),
      userEvent: "replace",
    });
  }

  // Effects run in no set order, so each of them first brings the document up to date.
  const withDocument = (action: () => void) =>
    effect(() => {
      show(openPath.value ?? "", openText.value);
      action();
    });

  withDocument(() => {
    // Until the report catches up, the editor moves the earlier underlines along with the text.
    if (check.outcome.value?.files !== files.value) return;
    const here = findings.value.filter((finding) => finding.path === openPath.value);
    const diagnostics = here.map((finding) => toDiagnostic(editor.state.doc, finding));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  });

  withDocument(() => {
    const path = openPath.value;
    const wanted = path && !documentLanguage(path) && extras()?.scriptLanguage(path);
    if (wanted && wanted !== language.get(editor.state)) editor.dispatch({ effects: language.reconfigure(wanted) });
  });

  const compared = new WeakMap<Extension, string | undefined>();
  withDocument(() => {
    const text = oldText.value;
    if (compared.get(comparing.get(editor.state) ?? []) === text) return;
    const extension = text === undefined ? [] : extras()?.markChanges(text);
    if (!extension) return;
    // A merge view keeps its first original for as long as it stays configured.
    editor.dispatch({ effects: comparing.reconfigure([]) });
    editor.dispatch({ effects: comparing.reconfigure(extension) });
    compared.set(extension, text);
  });

  withDocument(() => {
    const place = destination.value;
    if (!place) return;
    destination.value = undefined;
    const { from, to } = rangeOf(editor.state.doc, place);
    editor.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    // By then a dialog has closed, and a hidden editor has been shown.
    requestAnimationFrame(() => editor.focus());
  });
}

function createState(path: string, text: string): EditorState {
  return EditorState.create({
    doc: toDocument(text),
    extensions: [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      highlightSpecialChars({ specialChars: INVISIBLE, render: spellOut }),
      language.of(documentLanguage(path) ?? []),
      colours,
      theme,
      comparing.of([]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Text of ${visible(path)}` }),
      // Tab is left to the browser, so the keyboard is never trapped.
      keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((transaction) => transaction.isUserEvent("replace"))) return;
        setText(path, fromDocument(state.doc, openText.peek()));
      }),
    ],
  });
}

function spellOut(code: number): HTMLElement {
  return Object.assign(document.createElement("span"), {
    className: "cm-specialChar",
    textContent: codePointName(code),
  });
}

function toDiagnostic(doc: Text, finding: Finding): Diagnostic {
  return {
    ...rangeOf(doc, finding),
    severity: finding.severity,
    source: finding.rule,
    message: visible([finding.message, finding.suggestion].filter(Boolean).join("\n")),
    actions: finding.fixable ? [{ name: "Fix", apply: () => fix(finding) }] : [],
  };
}
