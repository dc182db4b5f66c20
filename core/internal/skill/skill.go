package skill

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Skill is one skill's files, each read and parsed on first use. It is not safe for concurrent use.
type Skill struct {
	*Location
	// Main is SKILL.md.
	Main *File

	files  []*File
	byPath map[string]*File
	memo   map[any]any
}

// Open returns the skill at a location. It reads nothing yet.
func Open(location *Location) *Skill {
	main := NewFile(Spot{location.Tree, location.MainPath(), location.Repo}, location.MainName)
	return &Skill{Location: location, Main: main, byPath: map[string]*File{main.Path: main}}
}

// Fields returns the frontmatter when it is well formed, and otherwise nil.
func (s *Skill) Fields() *frontmatter.Frontmatter {
	if front := s.Main.Frontmatter(); front != nil && front.Parsed() {
		return front
	}
	return nil
}

// Name is the declared name or, failing that, the folder's.
func (s *Skill) Name() string {
	if front := s.Main.Frontmatter(); front != nil && front.Text("name") != "" {
		return front.Text("name")
	}
	return s.Folder()
}

// Files returns the skill's own files and symlinks in the order of their paths, SKILL.md among
// them. Nested skills are left out, and so are the folders that discovery passes over, but for the
// files in them that SKILL.md names.
func (s *Skill) Files() []*File {
	if s.files == nil {
		named := sync.OnceValue(s.namedInPassedOver)
		s.files = s.collect(nil, s.Dir, func(folder string) bool { return PassedOver(folder) && (folder == ".git" || len(named()) == 0) })
		s.files = slices.DeleteFunc(s.files, func(file *File) bool {
			tail := fromPassedOver(file.Name)
			return tail != "" && (file.IsLink || !named()[tail])
		})
	}
	return s.files
}

// namedInPassedOver returns the paths in SKILL.md as [fromPassedOver] cuts them.
func (s *Skill) namedInPassedOver() map[string]bool {
	named := map[string]bool{}
	if source := s.Main.Text(); source != nil {
		for word := range strings.FieldsFuncSeq(source.Text, func(r rune) bool { return r <= ' ' || strings.ContainsRune("`'\"()[]<>*,;:#|", r) }) {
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

// AllFiles is [Skill.Files] with dist, node_modules and the like, and so with any skill inside
// those, which discovery does not see. Only .git is left out.
func (s *Skill) AllFiles() []*File {
	return s.collect(nil, s.Dir, func(name string) bool { return name == ".git" })
}

func (s *Skill) collect(files []*File, dir string, skip func(folder string) bool) []*File {
	entries, _ := s.Tree.List(dir)
	for _, entry := range entries {
		name := tree.Join(dir, entry.Name)
		switch {
		case !entry.Type.IsDir():
			if entry.Name != ".git" {
				files = append(files, s.File(name))
			}
		case !skip(entry.Name) && !s.isNestedSkill(name):
			files = s.collect(files, name, skip)
		}
	}
	return files
}

func (s *Skill) isNestedSkill(dir string) bool {
	if entry, ok := s.Tree.Lookup(dir, FileName); !ok || entry.Type.IsDir() {
		return false
	}
	for part := range strings.SplitSeq(tree.Rel(s.Dir, dir), "/") {
		if PassedOver(part) {
			return false
		}
	}
	return true
}

// File returns the one File for an FS path in the skill's repository whose folder is real.
func (s *Skill) File(name string) *File {
	file := s.byPath[name]
	if file == nil {
		file = NewFile(Spot{s.Tree, name, s.Repo}, tree.Rel(s.Dir, name))
		s.byPath[name] = file
	}
	return file
}

// Memo returns what build made of the skill for a key, calling it only the first time, so that
// rules can share an analysis. Callers use a key type of their own.
func Memo[T any](s *Skill, key any, build func() T) T {
	value, known := s.memo[key]
	if !known {
		value = build()
		if s.memo == nil {
			s.memo = map[any]any{}
		}
		s.memo[key] = value
	}
	return value.(T)
}

// Each opens the skills in parallel and returns what visit makes of each, in their order. A
// result should not hold on to the skill or its text, or a large collection fills the memory.
func Each[T any](locations []*Location, visit func(*Skill) T) []T {
	var done atomic.Int64
	return Parallel(locations, func(location *Location) T {
		result := visit(Open(location))
		if progress := location.Tree.Progress; progress != nil {
			progress(int(done.Add(1)), len(locations))
		}
		return result
	})
}

// Parallel maps items on every core, keeping their order.
func Parallel[In, Out any](items []In, visit func(In) Out) []Out {
	results := make([]Out, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
				results[i] = visit(items[i])
			}
		})
	}
	workers.Wait()
	return results
}
