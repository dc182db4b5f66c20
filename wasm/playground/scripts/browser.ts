import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

/** Starts Chromium, or Firefox if $TEST_BROWSER says so. */
export function launch(): Promise<Browser> {
  // This channel drives an ordinary Firefox, where the default needs Playwright's own build.
  if (IS_FIREFOX)
    return firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr", "firefox") });
  return chromium.launch({
    executablePath: find("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic"],
    // Users have this cache, and it brings back pages with old text.
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  });
}

/** Returns the program that a variable names, or else the first of these on PATH. */
function find(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((file) => existsSync(file));
  if (!path) throw new Error(`there is no ${names[0]} on PATH; install it, or set ${variable} to its path`);
  return path;
}
