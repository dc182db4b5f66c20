// Keeps the address and the page in step. The plain address opens the user's work, and the fragment
// names anything else: #work=ID, #share=DATA, #example=NAME or #rule=NAME&side=good.
import { computed, effect, signal } from "@preact/signals";
import { discard, labels, newLabel, refreshLabels, save } from "./saving/drafts.ts";
import { currentDraft, show, showSaved, source } from "./saving/session.ts";
import { attempt } from "./state.ts";
import { messageOf } from "./text.ts";
import { exampleVisit, ruleVisit, sharedVisit } from "./visits.ts";
import type { Work } from "./work.ts";

/** Why the page does not show what its address names. */
export const linkFailure = signal<string | undefined>(undefined);

const plainAddress = () => location.pathname + location.search;

/** The fragment of the user's work, which an edited example takes on. */
const ownFragment = computed(() => {
  const shown = source.value;
  // A draft that is saved as a copy gets a new id, which shows among the labels.
  void labels.value;
  if (!shown || "visit" in shown) return undefined;
  return shown.isHome ? "" : `#work=${shown.draft.label.id}`;
});

export async function followAddresses(): Promise<void> {
  await followAddress();
  addEventListener("hashchange", followAddress);
  // A page from the back/forward cache may hold older text than was saved since.
  addEventListener("pageshow", ({ persisted }) => persisted && followAddress());
  effect(() => {
    if (ownFragment.value !== undefined) history.replaceState(null, "", plainAddress() + ownFragment.value);
  });
}

async function followAddress(): Promise<void> {
  const { hash } = location;
  await refreshLabels();
  try {
    await (hash ? showNamed(hash) : showHome());
    linkFailure.value = undefined;
  } catch (error) {
    linkFailure.value = messageOf(error);
    await showHome().catch(() => show({ visit: exampleVisit("broken") }));
  }
}

async function showHome(): Promise<void> {
  const [home] = labels.value;
  if (!home || !(await showSaved(home.id, true))) show({ visit: exampleVisit("broken") });
}

async function showNamed(hash: string): Promise<void> {
  const fragment = new URLSearchParams(hash.slice(1));
  const id = fragment.get("work");
  if (id !== null) {
    if (await showSaved(id, false)) return;
    throw new Error("it names work that is not saved in this browser; a link for others comes from Share");
  }
  const visit = await visitAt(fragment);
  if (location.hash === hash) show({ visit });
}

function visitAt(fragment: URLSearchParams) {
  const [shared, example, rule] = ["share", "example", "rule"].map((key) => fragment.get(key));
  if (shared) return sharedVisit(shared);
  if (example) return exampleVisit(example);
  if (rule) return ruleVisit(rule, fragment.get("side") === "good" ? "good" : "bad");
  throw new Error("it is damaged or was cut short");
}

/** Goes to the plain address, and leaves the way back to an example open. */
function leaveFragment(): void {
  if (location.hash) history.pushState(null, "", plainAddress());
  linkFailure.value = undefined;
}

/** Shows new work. What was shown before stays saved. */
export function startWork(work: Work): void {
  const draft = { label: newLabel(), work };
  leaveFragment();
  show({ draft, isHome: true });
  void save(draft, true);
}

export function openSaved(id: string): Promise<void> {
  return attempt("open that", async () => {
    leaveFragment();
    if (!(await showSaved(id, true))) throw new Error("another tab has deleted it");
    const draft = currentDraft();
    if (draft) await save(draft, true);
  });
}

export function deleteSaved(id: string): Promise<void> {
  return attempt("delete that", async () => {
    await discard(id);
    if (currentDraft()?.label.id !== id) return;
    leaveFragment();
    await showHome();
  });
}
