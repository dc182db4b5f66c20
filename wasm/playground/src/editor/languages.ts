import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import {
  defineLanguageFacet,
  HighlightStyle,
  Language,
  LanguageSupport,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { javascript, json, typescript } from "@codemirror/legacy-modes/mode/javascript";
import { python } from "@codemirror/legacy-modes/mode/python";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { parser } from "@lezer/markdown";

// The bare parser, since @codemirror/lang-markdown brings those of HTML, CSS and JavaScript with it.
const markdown = new LanguageSupport(new Language(defineLanguageFacet(), parser));

const LANGUAGES: [RegExp, Extension][] = [
  [/\.(md|mdx|markdown)$/i, yamlFrontmatter({ content: markdown })],
  [/\.ya?ml$/i, yaml()],
  [/\.py$/i, StreamLanguage.define(python)],
  [/\.(sh|bash|zsh)$/i, StreamLanguage.define(shell)],
  [/\.[cm]?js$/i, StreamLanguage.define(javascript)],
  [/\.[cm]?ts$/i, StreamLanguage.define(typescript)],
  [/\.json$/i, StreamLanguage.define(json)],
  [/\.toml$/i, StreamLanguage.define(toml)],
];

const colours = HighlightStyle.define([
  { tag: tags.heading, fontWeight: "700" },
  { tag: tags.strong, fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.keyword, tags.definition(tags.propertyName)], color: "var(--syntax-key)" },
  { tag: [tags.string, tags.monospace], color: "var(--syntax-string)" },
  { tag: [tags.url, tags.number, tags.atom, tags.labelName], color: "var(--syntax-value)" },
  { tag: [tags.comment, tags.meta, tags.processingInstruction], color: "var(--muted)" },
]);

export function highlighting(path: string): Extension {
  return [LANGUAGES.find(([name]) => name.test(path))?.[1] ?? [], syntaxHighlighting(colours)];
}
