// Installs skillvet.vsix in code-server, on loopback, and uses it in Chromium as an author would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
const CODE_SERVER = process.env.CODE_SERVER ?? which("code-server");
const SKILL = `---
name: report
description: Totals sales.
---
Read the export, total each region, and show the result as a table.
`;

function write(file, text, mode) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
}

async function startEditor(t, home) {
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}" };
  // conda-forge's launcher runs the node on PATH, and needs the one that was installed beside it.
  env.PATH = dirname(CODE_SERVER) + delimiter + env.PATH;
  const vsix = fileURLToPath(new URL("../skillvet.vsix", import.meta.url));
  const extensions = ["--extensions-dir", join(home, "extensions")];
  execFileSync(CODE_SERVER, [...extensions, "--install-extension", vsix], { env });
  const flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
  const editor = spawn(CODE_SERVER, [...extensions, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => process.kill(-editor.pid, "SIGKILL"));
  for await (const line of createInterface({ input: editor.stdout })) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (address) {
      editor.stdout.resume();
      return address;
    }
  }
  throw new Error("code-server did not start");
}

// The menu may fail to open while the findings for the last keystrokes are still arriving.
async function openQuickFix(page, title) {
  for (let triesLeft = 10; ; triesLeft--) {
    await page.keyboard.press("Control+.");
    try {
      return await page.getByText(title).waitFor({ timeout: 5000 });
    } catch (error) {
      if (triesLeft === 0) throw error;
      await page.keyboard.press("Escape");
    }
  }
}

test("a squiggle appears as you type, and a quick fix removes it", { timeout: 170_000 }, async (t) => {
  const home = mkdtempSync(join(tmpdir(), "skillvet-editor-"));
  const project = join(home, "project");
  const file = join(project, "report/SKILL.md");
  write(file, SKILL);
  // The workspace is never trusted, so the program that it names must not run.
  write(join(project, "native.sh"), `#!/bin/sh\ntouch "${home}/ran"\n`, 0o755);
  write(join(project, ".vscode/settings.json"), JSON.stringify({ "skillvet.path": join(project, "native.sh") }));
  write(
    join(home, "code-server/User/settings.json"),
    JSON.stringify({
      "security.workspace.trust.startupPrompt": "never",
      "workbench.startupEditor": "none",
      "chat.disableAIFeatures": true,
      "files.autoSave": "off",
    }),
  );
  const address = await startEditor(t, home);
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  t.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.route(
    (url) => url.origin !== address,
    (route) => route.abort(),
  );
  const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${file}`]]);
  await page.goto(`${address}/?${new URLSearchParams({ folder: project, payload })}`);

  const description = page.locator(".view-line", { hasText: "description" });
  const squiggle = page.locator(".squiggly-error");
  await description.click();
  await page.keyboard.press("End");
  await page.keyboard.type(" Use when: due.");
  await squiggle.waitFor({ state: "attached" });

  await page.locator(".codicon-lightbulb-autofix, .codicon-gutter-lightbulb-auto-fix").waitFor();
  await openQuickFix(page, "Fix: put the value in quotes");
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await page.keyboard.press("Enter");
  await squiggle.waitFor({ state: "detached" });

  assert.match(await description.innerText(), /"Totals\ssales\.\sUse\swhen:\sdue\."/);
  assert.equal(readFileSync(file, "utf8"), SKILL, "the findings came from unsaved text");
  assert.equal(existsSync(join(home, "ran")), false);
});
