package doctor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The limits of the search in one skills folder. Codex looks 6 levels down, in 2,000 folders.
const (
	maxDepth   = 12
	maxFolders = 50_000
)

// skill is a folder with a SKILL.md, or something that stands where one should.
type skill struct {
	// path is where it was first seen, and folder the skills folder that it was seen in.
	path, folder string
	// aliases are the names of all the folders and links that lead to it.
	aliases []string
	// unit is nil when it is no skill, and defect then says why.
	unit   *unit.Unit
	defect Reason
	// quiet keeps it out of the overview, since nothing suggests that the user meant it as a skill.
	quiet bool
	// owner is the host that it comes with, or for which its plugin is installed.
	owner  *setup
	plugin string
	// meant is the folder that a misspelt one was meant to be, or empty.
	meant string
}

func (s *skill) name() string {
	if s.unit == nil {
		return s.aliases[0]
	}
	return cmp.Or(hosts.Text(s.unit, "name"), s.aliases[0])
}

// pluginName is the plugin's id without its marketplace.
func (s *skill) pluginName() string {
	name, _, _ := strings.Cut(s.plugin, "@")
	return name
}

// pluginKey is PLUGIN:FOLDER, which is the same in each host's copy of a plugin.
func (s *skill) pluginKey() string { return s.pluginName() + ":" + s.aliases[0] }

// sighting is a skill at one place in a skills folder.
type sighting struct {
	skill *skill
	place hosts.Place
}

type scanKey struct {
	path    string
	isSkill bool
}

// search finds the skills in the host's folders.
func (s *setup) search() {
	for _, folder := range s.folders {
		for _, seen := range s.exam.scan(folder) {
			if folder.bundled || folder.plugin != "" && seen.skill.folder == folder.path {
				seen.skill.owner, seen.skill.plugin = cmp.Or(seen.skill.owner, s), folder.plugin
				seen.skill.quiet = seen.skill.quiet || folder.bundled
			}
		}
	}
}

// scan returns what is in a folder, which is looked through only once.
func (e *exam) scan(f folder) []sighting {
	key := scanKey{f.path, f.isSkill}
	if seen, done := e.scans[key]; done {
		return seen
	}
	w := &walker{exam: e, folder: f, entered: map[string]bool{}}
	if target, err := e.Tree.Real(f.path); err == nil && target.Kind == tree.Dir {
		place := hosts.Place{Root: f.path, Dir: f.path}
		switch {
		case f.isSkill:
			place.Root = ""
			w.addSkill(place, target.Path)
		// A project may share a skills folder with its neighbours, under the same name.
		case w.mayEnter(target.Path) || f.root == "" && path.Base(target.Path) == path.Base(f.path):
			w.walk(place, target.Path, 0)
		default:
			e.noteUnread(f.path, "it is a symlink that leads out of the project or plugin")
		}
		if dir := cmp.Or(f.root, f.path); !f.bundled && !slices.Contains(e.searched, dir) {
			e.searched = append(e.searched, dir)
		}
	}
	e.scans[key] = w.seen
	return w.seen
}

// walker looks through one skills folder.
type walker struct {
	*exam
	folder  folder
	seen    []sighting
	entered map[string]bool
}

// mayEnter reports whether a symlink may lead the search into a folder. The user's own links may lead
// anywhere. Those of a project or a plugin were written by others, and may not lead out of it.
func (w *walker) mayEnter(real string) bool { return tree.Within(w.boundary(), real) }

func (w *walker) boundary() string {
	switch {
	case w.folder.root != "":
		if root, err := w.Tree.Real(w.folder.root); err == nil {
			return root.Path
		}
	case w.inProject(w.folder.path) && !w.inProject(w.Home):
		return w.repo
	}
	return "."
}

func (w *walker) walk(place hosts.Place, real string, depth int) {
	isSkill := w.addSkill(place, real)
	if w.entered[real] || !w.mayEnter(real) && depth > 0 {
		return
	}
	if len(w.entered) == maxFolders || depth > maxDepth {
		w.noteUnread(w.folder.path, fmt.Sprintf("it holds more than the limit of %d folders or %d levels",
			maxFolders, maxDepth))
		return
	}
	w.entered[real] = true
	entries, err := w.Tree.List(real)
	if err != nil {
		w.noteUnread(place.Dir, diag.Cause(err))
	}
	if isSkill {
		place.Outer = place.Dir
	}
	for _, entry := range entries {
		child := place
		child.Dir = tree.Join(place.Dir, entry.Name)
		before, name := len(w.seen), tree.Join(real, entry.Name)
		switch {
		case entry.Name == ".git" || depth > 0 && unit.PassedOver(entry.Name):
		case entry.Type.IsDir():
			w.walk(child, name, depth+1)
		case entry.IsLink() && (depth == 0 || place.Outer == ""):
			if target, err := w.Tree.Real(name); err == nil && target.Kind == tree.Dir {
				child.LinkedFolder = true
				w.walk(child, target.Path, depth+1)
			}
		}
		if depth == 0 && len(w.seen) == before && w.folder.plugin == "" {
			w.addNonSkill(child, name, entry)
		}
	}
}

// addSkill records a folder if it is a skill, and reports whether it is.
func (w *walker) addSkill(place hosts.Place, real string) bool {
	main, found := w.Tree.Lookup(real, unit.SkillFile)
	if !found && place.Outer == "" {
		main, found = w.Tree.LookupFolded(real, unit.SkillFile)
	}
	if !found || main.Type.IsDir() {
		return false
	}
	place.LinkedFile = main.IsLink()
	w.add(place, real, func(s *skill) {
		location := &unit.Location{Tree: w.Tree, Dir: real, MainName: main.Name, Repo: real}
		// Tools that manage a home folder link each file, so a link to Markdown is followed.
		if target, _ := w.Tree.Real(location.MainPath()); w.mayEnter(real) && strings.HasSuffix(target.Path, ".md") {
			location.Repo = w.boundary()
		}
		if w.folder.root != "" {
			location.Plugin = w.boundary()
		}
		s.unit = unit.Open(location)
	})
	return true
}

// add records a sighting. fill describes the skill, the first time that it is seen.
func (w *walker) add(place hosts.Place, real string, fill func(*skill)) {
	s := w.skills[real]
	if s == nil {
		s = &skill{path: place.Dir, folder: w.folder.path}
		fill(s)
		w.skills[real] = s
	}
	if name := path.Base(place.Dir); !slices.Contains(s.aliases, name) {
		s.aliases = append(s.aliases, name)
	}
	w.seen = append(w.seen, sighting{s, place})
}
