import { EditorView } from "@codemirror/view";

const underline = (colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(--${colour}) 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
  backgroundColor: `var(--${colour}-wash)`,
});

const marker = (colour: string) => ({ content: "normal", backgroundColor: `var(--${colour})` });

/** Takes every colour from the page's variables, so that one theme serves light and dark. */
export const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 16px 0 4px" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 2px 0 12px" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--hover)" },
  ".cm-specialChar": {
    color: "var(--error)",
    background: "var(--error-wash)",
    borderRadius: "3px",
    fontSize: "0.75em",
    margin: "0 1px",
    padding: "1px 2px",
  },
  ".cm-lintRange-error": underline("error"),
  ".cm-lintRange-warning": underline("warning"),
  ".cm-lintRange-info": underline("info"),
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.55em 0 0 0.4em" },
  ".cm-lint-marker": { width: "7px", height: "7px", borderRadius: "50%" },
  ".cm-lint-marker-error": marker("error"),
  ".cm-lint-marker-warning": marker("warning"),
  ".cm-lint-marker-info": marker("info"),
  ".cm-tooltip": {
    background: "var(--surface)",
    border: "1px solid var(--border)",
    borderRadius: "6px",
    boxShadow: "var(--shadow)",
    maxWidth: "min(32rem, 90vw)",
    overflow: "hidden",
  },
  ".cm-diagnostic": { fontFamily: "var(--sans)", padding: "6px 10px" },
  ".cm-diagnosticAction": { background: "var(--accent)", color: "var(--on-accent)", padding: "1px 8px" },
  "&.cm-merge-b .cm-changedLine": { background: "var(--good-wash)" },
  "&.cm-merge-b .cm-changedText": { background: "none" },
  ".cm-deletedChunk": { background: "var(--error-wash)", paddingLeft: "4px" },
  "&.cm-merge-b .cm-deletedChunk .cm-deletedText": { background: "none" },
});
