import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import {
  defineLanguageFacet,
  HighlightStyle,
  Language,
  LanguageSupport,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { parser } from "@lezer/markdown";

// The bare parser, since @codemirror/lang-markdown brings those of HTML, CSS and JavaScript with it.
const markdown = new LanguageSupport(new Language(defineLanguageFacet(), parser));

const LANGUAGES: [RegExp, Extension][] = [
  [/\.(md|mdx|markdown)$/i, yamlFrontmatter({ content: markdown })],
  [/\.ya?ml$/i, yaml()],
];

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.heading, fontWeight: "700" },
    { tag: tags.strong, fontWeight: "700" },
    { tag: tags.emphasis, fontStyle: "italic" },
    { tag: [tags.keyword, tags.definition(tags.propertyName)], color: "var(--syntax-key)" },
    { tag: [tags.string, tags.monospace], color: "var(--syntax-string)" },
    { tag: [tags.url, tags.number, tags.atom, tags.labelName], color: "var(--syntax-value)" },
    { tag: [tags.comment, tags.meta, tags.processingInstruction], color: "var(--muted)" },
  ]),
);

export function documentLanguage(path: string): Extension | undefined {
  return LANGUAGES.find(([name]) => name.test(path))?.[1];
}
