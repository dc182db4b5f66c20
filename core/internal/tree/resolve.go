package tree

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// maxLinks is how many symlinks one path may pass through, as on Linux.
const maxLinks = 40

// Kind is what a path leads to.
type Kind uint8

// The kinds. Outside, Loop and Unlisted say nothing of whether a file is there.
const (
	Missing Kind = iota
	File
	Dir
	Special  // a FIFO, socket or device, which is never opened
	Outside  // beyond the root, where nothing is looked at
	Loop     // symlinks that lead back to themselves
	Unlisted // behind a folder that cannot be read
)

// Target is where a path ends up.
type Target struct {
	Kind Kind
	// Path is the real path when the target exists.
	Path string
}

// Exists reports whether something is there.
func (t Target) Exists() bool { return t.Kind == File || t.Kind == Dir || t.Kind == Special }

// Lookup finds a name in a real folder. Case matters; how accents are encoded does not, because
// macOS stores names decomposed and people type them composed.
func (t *Tree) Lookup(dir, name string) (Entry, bool) {
	entries, _ := t.List(dir)
	return Find(entries, name)
}

// Find is [Tree.Lookup] in the result of [Tree.List].
func Find(entries []Entry, name string) (Entry, bool) {
	if entry, ok := search(entries, name); ok || !strings.ContainsFunc(name, func(r rune) bool { return r > 0x7F }) {
		return entry, ok
	}
	if entry, ok := search(entries, norm.NFC.String(name)); ok {
		return entry, true
	}
	return search(entries, norm.NFD.String(name))
}

func search(entries []Entry, name string) (Entry, bool) {
	i, ok := slices.BinarySearchFunc(entries, name, func(e Entry, name string) int {
		return strings.Compare(e.Name, name)
	})
	if !ok {
		return Entry{}, false
	}
	return entries[i], true
}

// Resolve follows a relative path, and the symlinks on it, from a real folder inside root. It
// looks at nothing outside root.
func (t *Tree) Resolve(root, from, relative string) Target {
	at, links := Target{Dir, from}, 0
	var folder *listing
	for relative != "" {
		var part string
		part, relative, _ = strings.Cut(relative, "/")
		switch {
		case at.Kind != Dir:
			return Target{}
		case part == "" || part == ".":
		case part == "..":
			if at.Path == "." {
				return Target{Kind: Outside}
			}
			at.Path = Parent(at.Path)
		case !Within(root, at.Path):
			// Above the root, only the way back down to it is known.
			if at.Path = Join(at.Path, part); !Within(at.Path, root) {
				return Target{Kind: Outside}
			}
		default:
			if folder == nil || folder.dir != at.Path {
				folder = t.listingAt(at.Path)
			}
			entries, err := t.entriesOf(folder)
			entry, ok := Find(entries, part)
			if !ok {
				if err != nil {
					return Target{Kind: Unlisted}
				}
				return Target{}
			}
			if entry.folder != nil {
				folder, at.Path = entry.folder, entry.folder.dir
				continue
			}
			if !entry.IsLink() {
				at = Target{kindOf(entry.Type), Join(at.Path, entry.Name)}
				continue
			}
			if links++; links > maxLinks {
				return Target{Kind: Loop}
			}
			target, err := t.ReadLink(Join(at.Path, entry.Name))
			if err != nil {
				return Target{Kind: Unlisted}
			}
			if path.IsAbs(target) {
				at.Path = "."
			}
			relative = target + "/" + relative
		}
	}
	if !Within(root, at.Path) {
		return Target{Kind: Outside}
	}
	return at
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsDir():
		return Dir
	case mode.IsRegular():
		return File
	}
	return Special
}

// Real follows every symlink on a path that the user chose, wherever they lead, and spells the
// result as the disk does.
func (t *Tree) Real(name string) (Target, error) {
	at, links := Target{Dir, "."}, 0
	for name != "" {
		var part string
		part, name, _ = strings.Cut(name, "/")
		next := path.Join(at.Path, part)
		if next == at.Path || next == ".." {
			continue
		}
		if at.Kind != Dir {
			return Target{}, fs.ErrNotExist
		}
		info, err := t.Lstat(next)
		if err != nil {
			return Target{}, err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			at = Target{kindOf(info.Mode()), t.spell(next)}
			continue
		}
		if links++; links > maxLinks {
			return Target{}, errors.New("its symlinks form a loop")
		}
		target, err := t.ReadLink(next)
		if err != nil {
			return Target{}, err
		}
		if path.IsAbs(target) {
			at.Path = "."
		}
		name = target + "/" + name
	}
	return at, nil
}

// spell corrects the case of an existing path's last part, on disks that ignore case. The working
// directory is taken as given, which spares listing the folders above it.
func (t *Tree) spell(name string) string {
	if Within(name, t.WorkDir) {
		return name
	}
	dir, base := path.Dir(name), path.Base(name)
	if entry, ok := t.Lookup(dir, base); ok {
		return Join(dir, entry.Name)
	}
	if entry, ok := t.LookupFolded(dir, base); ok {
		return Join(dir, entry.Name)
	}
	return name
}

// LookupFolded finds a name in a real folder, ignoring case.
func (t *Tree) LookupFolded(dir, name string) (Entry, bool) {
	type foldedKey string
	// Up to this many entries, a scan is cheaper than keeping a map.
	const small = 64
	entries, _ := t.List(dir)
	if len(entries) <= small {
		i := slices.IndexFunc(entries, func(e Entry) bool { return strings.EqualFold(e.Name, name) })
		if i < 0 {
			return Entry{}, false
		}
		return entries[i], true
	}
	entry, ok := Cached(t, foldedKey(dir), func() map[string]Entry {
		folded := make(map[string]Entry, len(entries))
		for _, entry := range slices.Backward(entries) {
			folded[strings.ToLower(entry.Name)] = entry
		}
		return folded
	})[strings.ToLower(name)]
	return entry, ok
}

// ReadChosen is [Tree.Read] for a file that the user chose, wherever its symlinks lead.
func (t *Tree) ReadChosen(name string, limit int) (string, error) {
	target, err := t.Real(name)
	if err != nil {
		return "", err
	}
	if target.Kind != File {
		return "", errors.New("it is not a regular file")
	}
	return t.Read(target.Path, limit)
}
