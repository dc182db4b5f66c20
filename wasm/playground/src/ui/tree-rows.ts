import { foldersOf } from "../files.ts";

export interface Row {
  path: string;
  isFolder: boolean;
  /** The folders that hold it, outermost first. */
  folders: string[];
}

const collator = new Intl.Collator("en", { numeric: true });

/**
 * Lists files and their folders in the order of a tree: in each folder its files, then its folders.
 * A path that ends in a slash is a folder.
 */
export function treeRows(paths: Iterable<string>): Row[] {
  const children = new Map<string | undefined, Map<string, Row>>();
  for (const file of paths) {
    const folders = foldersOf(file);
    (file.endsWith("/") ? folders : [...folders, file]).forEach((path, depth) => {
      const siblings = children.get(folders[depth - 1]) ?? new Map<string, Row>();
      siblings.set(path, { path, isFolder: path !== file, folders: folders.slice(0, depth) });
      children.set(folders[depth - 1], siblings);
    });
  }
  const below = (folder?: string): Row[] =>
    [...(children.get(folder)?.values() ?? [])]
      .sort((a, b) => Number(a.isFolder) - Number(b.isFolder) || collator.compare(a.path, b.path))
      .flatMap((row) => [row, ...below(row.path)]);
  return below();
}
