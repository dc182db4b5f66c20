// The HTML of every page. All addresses are relative, so the site works from any sub-path.
import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import { RULE_REFERENCE_ADDRESS } from "../src/catalogue.ts";
import { Icon } from "../src/ui/icon.tsx";
import type { Assets } from "./bundle.ts";
import { MANUAL_ADDRESS, type Page, relativeAddress } from "./manual.ts";
import { NOTICES_ADDRESS } from "./notices.ts";

export const PLAYGROUND_ADDRESS = "index.html";

// The browser enforces that nothing leaves the page. CodeMirror writes its styles inline.
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'";

const SECTIONS = [
  { title: "Playground", address: PLAYGROUND_ADDRESS },
  { title: "Manual", address: MANUAL_ADDRESS },
  { title: "Rules", address: RULE_REFERENCE_ADDRESS },
];

export function playgroundPage(assets: Assets): string {
  return page(
    { title: "Playground", address: PLAYGROUND_ADDRESS },
    assets,
    <>
      <main id="main" class="playground">
        <p class="empty loading">Loading the playground. It needs JavaScript and WebAssembly.</p>
      </main>
      <script type="module" src={assets.main} />
    </>,
  );
}

export function manualPage(current: Page, pages: Page[], assets: Assets): string {
  return page(
    current,
    assets,
    <div class="manual">
      <nav id="manual-contents" class="contents" aria-label="Manual">
        <ul>
          {pages.map((each) => (
            <li key={each.address}>
              <a
                href={relativeAddress(current.address, each.address)}
                aria-current={each === current ? "page" : undefined}
              >
                {each.title}
              </a>
              {each === current && each.sections.length > 0 && <Sections page={each} />}
            </li>
          ))}
          <li>
            <a href={relativeAddress(current.address, NOTICES_ADDRESS)}>Licences</a>
          </li>
        </ul>
      </nav>
      <main id="main" class="prose">
        <a class="button small to-contents" href="#manual-contents">
          Contents
        </a>
        <article dangerouslySetInnerHTML={{ __html: current.html }} />
      </main>
    </div>,
  );
}

function Sections({ page }: { page: Page }) {
  return (
    <ul>
      {page.sections.map(({ id, title }) => (
        <li key={id}>
          <a href={`#${id}`}>{title}</a>
        </li>
      ))}
    </ul>
  );
}

function page({ title, address }: Pick<Page, "title" | "address">, assets: Assets, body: ComponentChildren): string {
  const to = (target: string) => relativeAddress(address, target);
  const section = SECTIONS.find((each) => each.address === address)?.address ?? MANUAL_ADDRESS;
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="description" content="skillvet is an offline linter and auditor for agent skills." />
        <title>{`${title} · skillvet`}</title>
        <link rel="icon" href={to(assets.icon)} />
        <link rel="stylesheet" href={to(assets.styles)} />
        <script src={to(assets.theme)} />
      </head>
      <body>
        <header class="site-header">
          {address !== PLAYGROUND_ADDRESS && (
            <a class="unseen" href="#main">
              Skip to the text
            </a>
          )}
          <a class="brand" href={to(PLAYGROUND_ADDRESS)}>
            <Icon name="shield" />
            skillvet
          </a>
          <nav aria-label="Site">
            {SECTIONS.map((each) => (
              <a key={each.address} href={to(each.address)} aria-current={each.address === section || undefined}>
                {each.title}
              </a>
            ))}
          </nav>
          <button id="theme" type="button" class="icon-button" title="Light or dark" aria-label="Light or dark">
            <Icon name="theme" />
          </button>
        </header>
        {body}
      </body>
    </html>,
  );
  return `<!doctype html>\n${html}\n`;
}
