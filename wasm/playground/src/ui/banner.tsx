// Says whose files are shown, when they are not simply the user's own, and offers the way back.
import type { ComponentChildren } from "preact";
import { linkFailure, openSaved } from "../address.ts";
import { labels, saveFailure } from "../saving/drafts.ts";
import { source } from "../saving/session.ts";
import { visible } from "../text.ts";
import { IconButton } from "./buttons.tsx";

export function Banner() {
  return (
    <>
      {linkFailure.value && (
        <div class="banner is-error" role="alert">
          <p>
            <strong>Cannot open this link: {visible(linkFailure.value)}.</strong> The files below are not the link’s.
          </p>
          <IconButton icon="close" label="Dismiss" onClick={() => (linkFailure.value = undefined)} />
        </div>
      )}
      {saveFailure.value && (
        <p class="banner is-error" role="alert">
          Your work is not saved: {saveFailure.value} Press Download to keep it before you close this page.
        </p>
      )}
      <Whose />
    </>
  );
}

function Whose() {
  const shown = source.value;
  if (!shown) return null;
  if ("draft" in shown) {
    if (shown.isHome) return null;
    return <Note>You are editing a copy of {shown.draft.label.origin}. It is saved under Your work.</Note>;
  }
  return (
    <Note>
      {labels.value.length === 0 && (
        <>
          <strong>skillvet checks agent skills</strong>, the folders with a SKILL.md that teach an agent a job. It tells
          you whether a skill’s files are there, whether it will load, and what it can do.{" "}
        </>
      )}
      This is {shown.visit.title}. {shown.visit.about}
    </Note>
  );
}

function Note({ children }: { children: ComponentChildren }) {
  const [home] = labels.value;
  return (
    <div class="banner is-info" data-testid="banner">
      <p>{children}</p>
      {home && (
        <button type="button" class="button small primary" onClick={() => openSaved(home.id)}>
          Back to your work
        </button>
      )}
    </div>
  );
}
