import assert from "node:assert/strict";
import { inBrowser, SITE } from "./site.ts";

const MODULE = "**/*.wasm";

inBrowser("the page says that the module is loading, then that it failed, and can try again", async (tab) => {
  const context = tab.page.context();
  let answer = () => {};
  const asked = new Promise<void>((resolve) => (answer = resolve));
  await context.route(MODULE, (route) => asked.then(() => route.fulfill({ status: 503 })));
  await tab.page.goto(SITE);
  await tab.page.getByText("Loading skillvet").waitFor();
  answer();
  await tab.page.getByRole("alert").getByText("skillvet did not load").waitFor();
  await tab.page.getByRole("alert").getByText("HTTP status 503").waitFor();
  assert.equal(await tab.page.getByTestId("findings").count(), 0);

  await context.unroute(MODULE);
  await tab.button("Try again").click();
  assert.notDeepEqual(await tab.rules(), []);
});

inBrowser("after a crash the worker restarts and the text is still there", async (tab) => {
  await tab.visit();
  const before = await tab.rules();
  const [worker] = tab.page.workers();
  assert.ok(worker);
  // A trap as the engine raises it, from the next instance that starts.
  await worker.evaluate(`WebAssembly.instantiate = async () => new Proxy({}, {
    get: (_, key) => { if (key !== "then") throw new WebAssembly.RuntimeError("unreachable"); },
  })`);
  const restarted = tab.page.waitForEvent("worker");
  await tab.append("A line of my own.");
  await tab.page.getByRole("alert").getByRole("heading", { name: "skillvet crashed" }).waitFor();
  await restarted;
  assert.match(await tab.text(), /A line of my own\.$/);

  await tab.append(" And more.");
  assert.deepEqual(await tab.rules(), before);
});

inBrowser("a command that cannot run gives its own message", async (tab) => {
  await tab.visit();
  await tab.button("New file").click();
  await tab.answer("skillvet.toml");
  await tab.page.locator(".cm-focused").waitFor();
  await tab.type('presets = ["nonesuch"]');
  await tab.page.getByRole("alert").getByText('unknown preset "nonesuch"').waitFor();
  assert.equal(await tab.page.getByTestId("findings").count(), 0);
});

inBrowser("a link to nothing, or one that was cut short anywhere, says so", async (tab) => {
  await tab.visit();
  const link = await tab.link();
  const failures = {
    "#rule=nonesuch": 'there is no rule "nonesuch"',
    "#work=1": "not saved in this browser",
    "#sha": "cut short",
    "#share=": "cut short",
    [link.slice(0, -2)]: "cut short",
    [link.slice(0, -200)]: "cut short",
  };
  for (const [address, reason] of Object.entries(failures)) {
    await tab.page.goto("about:blank");
    await tab.visit(address);
    await tab.page.getByRole("alert").getByText(reason).waitFor();
  }
});
