// A skillvet.toml that is not at the top of the tree has no effect, which must not go unsaid.
import { computed } from "@preact/signals";
import { applyConfig } from "../actions.ts";
import { archiveNames } from "../archive/formats.ts";
import { filePaths, topOf } from "../files.ts";
import { CONFIG_FLAG, CONFIG_NAME } from "../settings.ts";
import { files, settings } from "../state.ts";
import { visible } from "../text.ts";

export const unreadConfigs = computed(() =>
  filePaths(files.value)
    .filter((path) => path.endsWith(`/${CONFIG_NAME}`) && !settings.value.flags.includes(CONFIG_FLAG + path))
    .sort((a, b) => a.length - b.length),
);

export function UnreadConfig({ path }: { path: string }) {
  const inArchive = archiveNames(files.value).includes(topOf(path));
  return (
    <div class="callout is-warning">
      <p>
        <code>{visible(path)}</code> is not being read, so that a skill cannot configure its own review. Only a{" "}
        {CONFIG_NAME} at the top of the tree, outside every {inArchive ? "archive" : "folder"}, is read unasked.
      </p>
      {!inArchive && (
        <button type="button" class="button small" onClick={() => applyConfig(path)}>
          Use this file
        </button>
      )}
    </div>
  );
}
