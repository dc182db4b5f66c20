// Renders README.md and every Markdown file under docs/ as pages of the site.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import Slugger from "github-slugger";
import { Marked, type Token } from "marked";
import { RULE_REFERENCE_ADDRESS, type Rule } from "../src/catalogue.ts";
import { filesIn } from "./places.ts";

const README = "README.md";

export const MANUAL_ADDRESS = "manual.html";

export interface Page {
  /** From the root of the site. */
  address: string;
  title: string;
  html: string;
  sections: { id: string; title: string }[];
  /** The addresses of the pages that it links to. */
  links: string[];
}

export interface Source {
  /** The folder that holds README.md and docs/. */
  root: string;
  /** Where its other files are on the web. */
  url: string;
  rules: Rule[];
}

/** Returns the README, the pages in the order in which it links to them, and then all the others. */
export function readManual(source: Source): Page[] {
  const readme = renderPage(README, source);
  const rank = ({ address }: Page) => [...readme.links, address].indexOf(address);
  const others = filesIn(join(source.root, "docs"))
    .filter((path) => path.endsWith(".md"))
    .map((path) => renderPage(`docs/${path}`, source));
  return [{ ...readme, title: "Overview" }, ...others.sort((a, b) => rank(a) - rank(b))];
}

/** Returns the way from a page to another address of the site. */
export function relativeAddress(from: string, to: string): string {
  return posix.relative(posix.dirname(`/${from}`), `/${to}`);
}

/** Returns where a file of the repository is on the site, if it is. */
function addressOf(path: string): string | undefined {
  if (path === README) return MANUAL_ADDRESS;
  return /^docs\/.*\.\w+$/.test(path) ? path.replace(/\.md$/, ".html") : undefined;
}

function renderPage(path: string, { root, url, rules }: Source): Page {
  const address = addressOf(path) as string;
  const page: Page = { address, title: "", html: "", sections: [], links: [] };
  const slugger = new Slugger();

  function relink(href: string): string {
    const [, file = "", rest = ""] = href.match(/^([^#?]*)(.*)$/) ?? [];
    if (file === "" || /^([a-z][a-z0-9+.-]*:|\/\/)/i.test(file)) return href;
    const target = posix.resolve("/", posix.dirname(path), file).slice(1);
    const onSite = addressOf(target);
    if (!onSite) return `${url}/blob/HEAD/${target}${rest}`;
    page.links.push(onSite);
    return relativeAddress(address, onSite) + rest;
  }

  const marked = new Marked({
    walkTokens(token) {
      if (token.type === "link" || token.type === "image") token.href = relink(token.href);
    },
    renderer: {
      heading({ tokens, depth }) {
        const title = plainText(tokens);
        const id = slugger.slug(title);
        if (depth === 1) page.title ||= title;
        if (depth === 2) page.sections.push({ id, title });
        const rule = address === RULE_REFERENCE_ADDRESS && rules.find(({ name }) => name === title);
        const examples = rule ? exampleLinks(rule) : "";
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n${examples}`;
      },
    },
  });
  page.html = marked.parse(readFileSync(join(root, path), "utf8").replace(/^\ufeff/, ""), { async: false });
  page.title ||= posix.basename(path, ".md");
  return page;
}

function plainText(tokens: Token[]): string {
  return tokens
    .map((token) => ("tokens" in token && token.tokens ? plainText(token.tokens) : "text" in token ? token.text : ""))
    .join("");
}

function exampleLinks({ name, skipped }: Rule): string {
  if (skipped)
    return '<p class="muted">This rule needs the command line, so its examples do not open in the playground.</p>\n';
  const href = `${relativeAddress(RULE_REFERENCE_ADDRESS, "index.html")}#rule=${name}`;
  return `<p class="actions"><a class="button small primary" href="${href}">Try the bad example</a>
<a class="button small" href="${href}&amp;side=good">Try the good example</a></p>\n`;
}
