// Shows all that a link would hold before it is copied.
import { useSignal, useSignalEffect } from "@preact/signals";
import { type Files, filePaths } from "../files.ts";
import { toArgs } from "../settings.ts";
import { notice, work } from "../state.ts";
import { commandLine, count, messageOf, visible } from "../text.ts";
import { toFragment } from "../transfer/share.ts";
import { Rows } from "../views/parts.tsx";
import { titleOf, type Work } from "../work.ts";
import { Dialog, dialog } from "./dialog.tsx";

export function askToShare(): void {
  dialog.value = <ShareDialog shared={work.value} />;
}

function ShareDialog({ shared }: { shared: Work }) {
  const { files, old, settings, view } = shared;
  const withOld = useSignal(view === "compare");
  const link = useSignal("");
  const problem = useSignal("");
  useSignalEffect(() => {
    const included = withOld.value;
    const unlessStale = (target: typeof link, text: string) => {
      if (withOld.peek() === included) target.value = text;
    };
    link.value = problem.value = "";
    toFragment({ ...shared, old: included ? old : undefined }).then(
      (data) => unlessStale(link, new URL(`#share=${data}`, location.href).href),
      (error) => unlessStale(problem, `Cannot make a link: ${messageOf(error)}.`),
    );
  });

  async function copy(event: Event): Promise<void> {
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(link.value);
      (event.target as HTMLElement).closest("dialog")?.close();
      notice.value = { text: "Link copied." };
    } catch {
      problem.value = "The browser would not copy the link. Select it above and copy it yourself.";
    }
  }
  const args = toArgs(settings);
  return (
    <Dialog title="Share a link" verb="Copy link" disabled={!link.value} onSubmit={copy}>
      <p>Nothing is uploaded. The link itself holds the following, so anyone who has it can read all of it.</p>
      <h3>{count(filePaths(files).length, "file")}</h3>
      <Listing files={files} label="Files in the link" />
      {old && (
        <label class="switch">
          <input type="checkbox" checked={withOld.value} onChange={() => (withOld.value = !withOld.value)} />
          Include the old version from Compare, {visible(titleOf(old))}
        </label>
      )}
      {old && withOld.value && <Listing files={old} label="Old files in the link" />}
      {args.length > 0 && (
        <p>
          Settings: <code>{visible(commandLine(args))}</code>
        </p>
      )}
      <input
        type="text"
        readOnly
        aria-label="Link"
        value={link.value}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="error" role="alert">
        {problem}
      </p>
    </Dialog>
  );
}

function Listing({ files, label }: { files: Files; label: string }) {
  return (
    <ul class="listing" aria-label={label}>
      <Rows of={filePaths(files).sort()}>{(path) => <li key={path}>{visible(path)}</li>}</Rows>
    </ul>
  );
}
