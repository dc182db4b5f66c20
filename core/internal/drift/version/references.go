package version

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// references is what some files name, loosely enough that nothing they load is missed.
type references struct {
	// names are the last parts of words that could be paths, and paths those of them with a folder.
	names, paths map[string]bool
	// folders are the parts before a slash, and wholeFolders those with no name after it.
	folders, wholeFolders map[string]bool
	// modules are the names that scripts import or put in quotes.
	modules map[string]bool
}

func referencesOf(u *unit.Unit, files []*unit.File) *references {
	refs := &references{
		names: map[string]bool{}, paths: map[string]bool{}, modules: map[string]bool{},
		folders: map[string]bool{}, wholeFolders: map[string]bool{},
	}
	for _, file := range files {
		// A list of what to ignore names litter without loading it.
		if file.IsMedia() || strings.HasSuffix(file.Name, "ignore") || profile.IsDependency(file.Name) {
			continue
		}
		u.With(file, func() {
			if source := file.Text(); source != nil {
				refs.add(source.Text, !file.IsMarkdown())
			}
		})
	}
	return refs
}

func (r *references) add(text string, isCode bool) {
	isSeparator := func(c rune) bool { return c <= ' ' || strings.ContainsRune("`()[]{}<>,;:=|&$", c) }
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		isImport := strings.HasPrefix(content, "import ") || strings.HasPrefix(content, "from ") ||
			strings.Contains(content, " -m ")
		for word := range strings.FieldsFuncSeq(strings.ReplaceAll(line, `\`, "/"), isSeparator) {
			bare := strings.TrimRight(strings.Trim(word, `"'`), `.!?"'`)
			if isImport || isCode && bare != word {
				for part := range strings.FieldsFuncSeq(bare, func(c rune) bool { return c == '.' || c == '/' }) {
					r.modules[part] = true
				}
			}
			r.addPath(strings.Split(bare, "/"))
		}
	}
}

func (r *references) addPath(parts []string) {
	last := parts[len(parts)-1]
	r.names[strings.Trim(last, "*")] = true
	if len(parts) == 1 {
		return
	}
	folder := parts[len(parts)-2]
	r.paths[last] = r.paths[last] || !strings.HasSuffix(folder, "*")
	r.wholeFolders[folder] = r.wholeFolders[folder] || last == "" || strings.Contains(last, "*")
	for _, part := range parts[:len(parts)-1] {
		r.folders[part] = true
	}
}

// loads reports whether a file may be loaded. Ignored is the part of its path that git ignores, or "".
func (r *references) loads(file *unit.File, ignored string) bool {
	base := path.Base(file.Name)
	switch {
	case hasLitterName(base):
		// Scripts that pack a folder list such names, in order to leave them out.
		return r.paths[base] || r.names[base] && unit.NewFile(file.Spot, file.Name).Text() != nil
	case r.names[base] && (ignored == file.Name || r.paths[base] && r.folders[path.Base(path.Dir(file.Name))]):
		return true
	case path.Base(path.Dir(file.Name)) == "__pycache__" && path.Base(ignored) == "__pycache__":
		return isHashBasedBytecode(file)
	case ignored == file.Name:
		isModule := literal.InList(".py .pyc .so .pyd .js .mjs .cjs .ts .node", path.Ext(base))
		stem, _, _ := strings.Cut(base, ".")
		return isModule && r.modules[stem] || r.wholeFolders[path.Base(path.Dir(file.Name))]
	case path.Base(ignored) == "node_modules":
		return r.folders["node_modules"] || r.loadsPackageIn(file, ignored)
	}
	folder := path.Base(ignored)
	return r.folders[folder] || r.modules[strings.TrimPrefix(folder, ".")]
}

// loadsPackageIn reports whether any package of a node_modules folder is named, since one loads others.
func (r *references) loadsPackageIn(file *unit.File, folder string) bool {
	dir := strings.TrimSuffix(file.Path, file.Name) + folder
	if _, known := r.folders[dir]; !known {
		entries, _ := file.Tree.List(dir)
		r.folders[dir] = slices.ContainsFunc(entries, func(e tree.Entry) bool { return r.modules[e.Name] })
	}
	return r.folders[dir]
}

// isHashBasedBytecode reports bytecode that Python loads in place of its source on any machine (PEP
// 552). What a run leaves behind is valid only for the source's present size and time.
func isHashBasedBytecode(file *unit.File) bool {
	raw, _ := file.Raw()
	return len(raw) >= 8 && raw[2:4] == "\r\n" && (raw[4:8] == "\x01\x00\x00\x00" || raw[4:8] == "\x03\x00\x00\x00")
}
