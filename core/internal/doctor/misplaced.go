package doctor

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// hostHomes returns the folders, such as ".claude", that hold the hosts' skills folders in a project or
// in the home folder. OpenClaw is left out, since it reads no folder of a project.
var hostHomes = sync.OnceValue(func() (homes []string) {
	for _, host := range hosts.All() {
		for _, dir := range host.Own {
			if home, rest, _ := strings.Cut(dir, "/"); rest == "skills" && host.Name != hosts.OpenClaw {
				homes = append(homes, home)
			}
		}
	}
	slices.Sort(homes)
	return slices.Compact(homes)
})

// findMisplaced looks for skills in the folders that people create by mistake.
func (e *exam) findMisplaced() {
	for _, base := range append(slices.Clone(e.projectDirs), e.Home) {
		if base == "" {
			continue
		}
		entries, _ := e.Tree.List(base)
		for _, entry := range entries {
			for _, home := range hostHomes() {
				if isTypoOf(entry.Name, home) {
					e.searchHostHome(tree.Join(base, entry.Name), tree.Join(base, home), entry.Name == home)
				}
			}
		}
	}
	for _, dir := range e.subfolders(below(e.Home, ".config/opencode")) {
		if isTypoOf(path.Base(dir), "skills") {
			e.searchMisplaced(folder{path: dir}, below(e.Home, ".config/opencode/skills"))
		}
	}
}

// isTypoOf reports whether a name is the meant one, give or take case and one typing mistake.
func isTypoOf(name, meant string) bool { return near.Distance(strings.ToLower(name), meant, 1) <= 1 }

func (e *exam) searchHostHome(dir, meant string, isExactName bool) {
	meant = tree.Join(meant, "skills")
	for _, child := range e.subfolders(dir) {
		name := path.Base(child)
		switch {
		case isTypoOf(name, "skills"):
			e.searchMisplaced(folder{path: child}, meant)
		case !isExactName:
		case name == "commands" || name == "agents" || name == "rules":
			for _, inner := range e.subfolders(child) {
				e.searchMisplaced(folder{path: inner, isSkill: true}, meant)
			}
		default:
			e.searchMisplaced(folder{path: child, isSkill: true}, meant)
		}
	}
}

// searchMisplaced adds the skills of a folder that may be one that no host reads.
func (e *exam) searchMisplaced(f folder, meant string) {
	if _, isRead := e.scans[scanKey{f.path, false}]; isRead {
		return
	}
	searched := len(e.searched)
	for _, seen := range e.scan(f) {
		if s := seen.skill; s.folder == f.path {
			s.meant = meant
			if f.isSkill {
				s.folder = tree.Parent(f.path)
			}
		}
	}
	if f.isSkill {
		e.searched = e.searched[:searched]
	}
}

// addNonSkill records an entry of a skills folder that holds no skill, with what is wrong with it.
func (w *walker) addNonSkill(place hosts.Place, name string, entry tree.Entry) {
	if entry.Name[0] == '.' || strings.EqualFold(entry.Name, unit.SkillFile) {
		return
	}
	stem := strings.TrimSuffix(entry.Name, path.Ext(entry.Name))
	add := func(message, suggestion string, quiet bool) {
		w.add(place, name, func(s *skill) {
			s.defect = Reason{Cause: causeFolder, Status: NotOffered, Message: message, Suggestion: suggestion}
			s.aliases, s.quiet = []string{stem}, quiet
		})
	}
	switch target, err := w.Tree.Real(name); {
	case err != nil && entry.IsLink():
		written, _ := w.Tree.ReadLink(name)
		add("it is a symlink to "+diag.Quote(written)+", which leads nowhere", "recreate or delete the link", false)
	case err != nil || !w.mayEnter(target.Path):
		if target.Kind == tree.Dir {
			w.noteUnread(place.Dir, "it is a symlink that leads out of the project, and not to a skill")
		}
	case target.Kind == tree.Dir:
		if misnamed := w.misnamedFile(target.Path); misnamed != "" {
			add("it has "+diag.Quote(misnamed)+" and no SKILL.md", "rename that file to SKILL.md", false)
		} else {
			add("the folder has no SKILL.md", "add one, with a name and a description", true)
		}
	case target.Kind == tree.File && tree.IsArchive(entry.Name):
		_, isUnpacked := w.Tree.Lookup(tree.Parent(name), stem)
		if !isUnpacked {
			add("it is an archive, which hosts do not open", "unpack it", false)
		}
	case target.Kind == tree.File && strings.HasSuffix(entry.Name, ".md"):
		add("it is a single file, and a skill is a folder", "move it to "+stem+"/SKILL.md",
			!w.hasSkillFrontmatter(target.Path))
	}
}

// misnamedFile returns the file of a folder that was probably meant to be its SKILL.md, or "".
func (w *walker) misnamedFile(dir string) string {
	entries, _ := w.Tree.List(dir)
	var described []string
	for _, entry := range entries {
		lower := strings.ToLower(entry.Name)
		switch {
		case !entry.Type.IsRegular():
		case isTypoOf(lower, "skill.md") || lower == "skill.md.txt" || lower == "skill.md.md" || lower == "skill.txt" ||
			lower == "skill.markdown":
			return entry.Name
		case strings.HasSuffix(lower, ".md") && w.hasSkillFrontmatter(tree.Join(dir, entry.Name)):
			described = append(described, entry.Name)
		}
	}
	// Several are a collection of something else, such as agents.
	if len(described) != 1 {
		return ""
	}
	return described[0]
}

func (w *walker) hasSkillFrontmatter(file string) bool {
	dir := tree.Parent(file)
	s := unit.Open(&unit.Location{Tree: w.Tree, Dir: dir, MainName: path.Base(file), Repo: dir})
	return hosts.Text(s, "name") != "" && hosts.Text(s, "description") != ""
}
