package unit

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Unit is one unit's files, each read and parsed on first use. It is not safe for concurrent use.
type Unit struct {
	*Location
	// Main is SKILL.md, or the like for another kind.
	Main *File

	files  []*File
	byPath map[string]*File
	memo   map[any]any
	// retained is how many bytes of Markdown [Unit.With] has kept.
	retained int
}

// Open returns the unit at a location. It reads nothing yet.
func Open(location *Location) *Unit {
	main := NewFile(Spot{location.Tree, location.MainPath(), location.Repo}, location.MainName)
	return &Unit{Location: location, Main: main, byPath: map[string]*File{main.Path: main}}
}

// Fields returns the frontmatter when it is well formed, and otherwise nil.
func (u *Unit) Fields() *frontmatter.Frontmatter {
	if front := u.Main.Frontmatter(); front != nil && front.Parsed() {
		return front
	}
	return nil
}

// Name is the declared name or, failing that, the folder's.
func (u *Unit) Name() string {
	if u.Kind == Plugin {
		return u.AsPlugin().Name()
	}
	if front := u.Main.Frontmatter(); front != nil && front.Text("name") != "" {
		return front.Text("name")
	}
	return u.Folder()
}

// Files returns the unit's own files and symlinks in the order of their paths, the main one among
// them. Nested skills are left out, and so are the folders that discovery passes over, but for the
// files in them that SKILL.md names.
func (u *Unit) Files() []*File {
	if u.files == nil && !u.Kind.IsFolder() {
		u.files = []*File{u.Main}
	}
	if u.files == nil && u.Kind == Plugin {
		u.files = u.loadedFiles()
	}
	if u.files == nil {
		named := sync.OnceValue(u.namedInPassedOver)
		u.files = u.collect(nil, u.Dir, func(folder string) bool {
			return PassedOver(folder) && (folder == ".git" || len(named()) == 0)
		})
		u.files = slices.DeleteFunc(u.files, func(file *File) bool {
			tail := fromPassedOver(file.Name)
			return tail != "" && (file.IsLink || !named()[tail])
		})
	}
	return u.files
}

// namedInPassedOver returns the paths in SKILL.md as [fromPassedOver] cuts them.
func (u *Unit) namedInPassedOver() map[string]bool {
	named := map[string]bool{}
	if source := u.Main.Text(); source != nil {
		for word := range strings.FieldsFuncSeq(source.Text, func(r rune) bool {
			return r <= ' ' || strings.ContainsRune("`'\"()[]<>*,;:#|", r)
		}) {
			if tail := fromPassedOver(strings.TrimRight(word, ".!?")); tail != "" {
				named[tail] = true
			}
		}
	}
	return named
}

// fromPassedOver returns a path from its first folder that discovery passes over, or "".
func fromPassedOver(name string) string {
	for {
		folder, rest, isFolder := strings.Cut(name, "/")
		if !isFolder {
			return ""
		}
		if PassedOver(folder) {
			return name
		}
		name = rest
	}
}

// AllFiles is [Unit.Files] with dist, node_modules and the like, and so with any skill inside
// those, which discovery does not see. Only git's own files are left out.
func (u *Unit) AllFiles() []*File {
	if u.Kind == Plugin {
		return u.shippedFiles()
	}
	if !u.Kind.IsFolder() {
		return u.Files()
	}
	return u.collect(nil, u.Dir, func(string) bool { return false })
}

func (u *Unit) collect(files []*File, dir string, skip func(folder string) bool) []*File {
	entries, _ := u.Tree.List(dir)
	for _, entry := range entries {
		name := entry.PathIn(dir)
		switch {
		case !entry.Type.IsDir():
			if entry.Name != ".git" || !u.isGitLink(name) {
				files = append(files, u.File(name))
			}
		case entry.Name == ".git" && !skip(entry.Name):
			files = u.inGitFolder(files, name)
		case !skip(entry.Name) && !u.isNestedSkill(name):
			files = u.collect(files, name, skip)
		}
	}
	return files
}

func (u *Unit) isNestedSkill(dir string) bool {
	if entry, ok := u.Tree.Lookup(dir, SkillFile); !ok || entry.Type.IsDir() {
		return false
	}
	for part := range strings.SplitSeq(tree.Rel(u.Dir, dir), "/") {
		if PassedOver(part) {
			return false
		}
	}
	return true
}

// File returns the one File for an FS path in the unit's repository whose folder is real.
func (u *Unit) File(name string) *File {
	file := u.byPath[name]
	if file == nil {
		file = NewFile(Spot{u.Tree, name, u.Repo}, tree.Rel(u.Dir, name))
		u.byPath[name] = file
	}
	return file
}

// maxRetainedBytes is how much Markdown a unit keeps parsed, for links between its files.
const maxRetainedBytes = 1 << 20

// With calls use, which reads one of the unit's files, and then forgets the file's contents unless
// there is room for them. So a unit of any size is read in bounded memory.
func (u *Unit) With(file *File, use func()) {
	if file == u.Main || file.isHeld {
		use()
		return
	}
	file.isHeld = true
	use()
	if file.IsMarkdown() && u.retained+file.Size() <= maxRetainedBytes {
		u.retained += file.Size()
	} else {
		file.release()
	}
}

// Memo returns what build made of the unit for a key, calling it only the first time, so that
// rules can share an analysis. Callers use a key type of their own.
func Memo[T any](u *Unit, key any, build func() T) T {
	value, known := u.memo[key]
	if !known {
		value = build()
		if u.memo == nil {
			u.memo = map[any]any{}
		}
		u.memo[key] = value
	}
	return value.(T)
}
