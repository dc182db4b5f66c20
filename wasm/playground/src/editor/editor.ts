// Binds CodeMirror to the state of the page.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import { setText } from "../actions.ts";
import { identityOf } from "../edits.ts";
import { textOf } from "../files.ts";
import { check } from "../reports.ts";
import { attempt, destination, files, openPath } from "../state.ts";
import { codePointName, INVISIBLE, visible } from "../text.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import { difference, fromDocument, rangeOf, toDocument } from "./document.ts";
import { colours, documentLanguage } from "./languages.ts";
import { oldText } from "./old-text.ts";
import { theme } from "./theme.ts";

const comparing = new Compartment();
const language = new Compartment();
const naming = new Compartment();

const NO_FILE = {};
const PLAIN_TEXT: Extension = [];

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

const openFile = computed(() => {
  const entry = files.value.get(openPath.value ?? "");
  return entry ? identityOf(entry) : NO_FILE;
});

export function mountEditor(parent: HTMLElement): void {
  const editor = new EditorView({ parent });
  // Each file keeps its own undo history and cursor, whatever it is called.
  const states = new WeakMap<object, EditorState>();
  let shown: object | undefined;

  function show(file: object, text: string): void {
    if (shown !== file) {
      if (shown) states.set(shown, editor.state);
      shown = file;
      editor.setState(states.get(file) ?? createState(text));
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
      show(openFile.value, openText.value);
      action();
    });

  withDocument(() => {
    // Until the report catches up, the editor moves the earlier underlines along with the text.
    if (check.outcome.value?.files !== files.value) return;
    editor.dispatch(setDiagnostics(editor.state, diagnosticsOf(openPath.value, editor.state.doc)));
  });

  withDocument(() => {
    const path = openPath.value ?? "";
    const wanted = documentLanguage(path) ?? (path && extras()?.scriptLanguage(path));
    if ((wanted || PLAIN_TEXT) === language.get(editor.state)) return;
    editor.dispatch({ effects: language.reconfigure(wanted || PLAIN_TEXT) });
  });

  withDocument(() => {
    const label = `Text of ${visible(openPath.value ?? "")}`;
    if (editor.contentDOM.ariaLabel === label) return;
    editor.dispatch({ effects: naming.reconfigure(EditorView.contentAttributes.of({ "aria-label": label })) });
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

function createState(text: string): EditorState {
  return EditorState.create({
    doc: toDocument(text),
    extensions: [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      highlightSpecialChars({ specialChars: INVISIBLE, render: spellOut }),
      language.of(PLAIN_TEXT),
      colours,
      theme,
      comparing.of([]),
      EditorView.lineWrapping,
      naming.of([]),
      // Tab is left to the browser, so the keyboard is never trapped.
      keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((transaction) => transaction.isUserEvent("replace"))) return;
        const path = openPath.peek();
        if (path) setText(path, fromDocument(state.doc, openText.peek()));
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
