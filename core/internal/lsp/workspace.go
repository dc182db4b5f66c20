package lsp

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// workspace is a folder that is checked as "skillvet check" would check it from there. A scan checks all
// of it, and a recheck only the units that have been edited.
type workspace struct {
	// root is a real FS path. uri is empty unless the editor has the folder open; without that, only
	// the open files are scanned.
	root, uri string

	needsScan, isScanned bool
	// pending are the edited files that no recheck has started on, and sinceScan those that the running
	// scan has not seen.
	pending, sinceScan map[string]bool
	scan, recheck      *check

	// units are by their main files and, for those that are folders, by those too.
	units  map[string][]*unit.Location
	skills []lint.Summary
	// baseline is the FS path of the one that the configuration names, or empty.
	baseline string
	git      *gitMemory

	marks []mark
	// stale are the files whose marks may differ from those that the editor has. True means that the
	// editor waits to hear of the file even if they do not.
	stale     map[string]bool
	published map[string]string
}

func (s *server) addWorkspace(root, uri string) *workspace {
	w := &workspace{
		root: root, uri: strings.TrimSuffix(uri, "/"), needsScan: true, git: &gitMemory{},
		pending: map[string]bool{}, sinceScan: map[string]bool{}, stale: map[string]bool{}, published: map[string]string{},
	}
	s.workspaces = append(s.workspaces, w)
	return w
}

func (s *server) addFolder(uri string) {
	if root, isFile := s.fileOf(uri); isFile {
		s.addWorkspace(root, uri)
	}
}

func (s *server) foldersChanged(params *workspaceParams) any {
	s.settle()
	s.workspaces = slices.DeleteFunc(s.workspaces, func(w *workspace) bool {
		// Files outside the editor's folders may be inside one now.
		isGone := w.uri == "" || slices.ContainsFunc(params.Event.Removed, func(folder resource) bool {
			return strings.TrimSuffix(folder.URI, "/") == w.uri
		})
		if isGone {
			w.replaceMarks(nil, nil)
			s.publish(w)
		}
		return isGone
	})
	for _, folder := range params.Event.Added {
		s.addFolder(folder.URI)
	}
	for _, d := range s.documents {
		d.workspace = s.workspaceOf(d.file)
	}
	return nil
}

// workspaceOf returns the innermost workspace that holds a file, or else a new one for its repository.
func (s *server) workspaceOf(file string) (found *workspace) {
	for _, w := range s.workspaces {
		if tree.Within(w.root, file) && (found == nil || tree.Within(found.root, w.root)) {
			found = w
		}
	}
	if found == nil {
		return s.addWorkspace(unit.RepositoryOf(s.Disk.Tree(), tree.Parent(file)), "")
	}
	return found
}

func (w *workspace) uriOf(file string) string {
	if w.uri != "" && tree.Within(w.root, file) {
		return w.uri + (&url.URL{Path: path.Join("/", tree.Rel(w.root, file))}).EscapedPath()
	}
	return (&url.URL{Scheme: "file", Path: "/" + file}).String()
}

// unitsOf returns the units that a file is the main file of, or else those of the nearest folder above it.
func (w *workspace) unitsOf(file string) []*unit.Location {
	for w.units[file] == nil && file != "." {
		file = tree.Parent(file)
	}
	return w.units[file]
}

func (w *workspace) opened(file string) {
	if w.edited(file); w.uri == "" {
		w.rescan()
	} else if w.isScanned && w.unitsOf(file) == nil && mayStartUnit(file) {
		// The file may be new, and not yet saved.
		w.pending[file], w.stale[file] = true, true
	}
}

func (w *workspace) closed(file string) {
	if w.edited(file); w.uri == "" {
		w.rescan()
	}
	w.stale[file] = true
}

func (w *workspace) edited(file string) {
	switch {
	case w.configures(file):
		w.rescan()
	case !w.isScanned || w.unitsOf(file) != nil:
		w.pending[file], w.sinceScan[file], w.stale[file] = true, true, true
		w.recheck.abandon()
	}
}

func (w *workspace) rescan() {
	w.needsScan, w.git = true, &gitMemory{}
	w.scan.abandon()
}

func (w *workspace) configures(file string) bool {
	return path.Base(file) == config.FileName || file == w.baseline
}

func mayStartUnit(file string) bool {
	return slices.Contains([]string{".md", ".json", ".toml"}, strings.ToLower(path.Ext(file)))
}

// evidenceFiles are outside any unit and yet decide whether its claims hold.
var evidenceFiles = []string{".gitignore", "Makefile", "makefile", "GNUmakefile", "justfile", "Justfile", ".justfile"}

func (s *server) filesChanged(params *workspaceParams) any {
	for _, change := range params.Changes {
		if file, isFile := s.fileOf(change.URI); isFile {
			s.changedOnDisk(file, change.Type != fileChanged)
		}
	}
	for _, changed := range params.Files {
		for _, uri := range []string{changed.URI, changed.OldURI, changed.NewURI} {
			if file, isFile := s.fileOf(uri); isFile {
				s.changedOnDisk(file, true)
			}
		}
	}
	return nil
}

// changedOnDisk scans the workspaces in which a saved, new or deleted file can change a finding.
func (s *server) changedOnDisk(file string, cameOrWent bool) {
	for _, d := range s.documents {
		if tree.Within(file, d.file) {
			d.readSaved(s.Disk)
		}
	}
	for _, w := range s.workspaces {
		if !w.needsScan &&
			(w.configures(file) || tree.Within(w.root, file) && w.isAffectedBy(s.Disk.Tree(), file, cameOrWent)) {
			w.rescan()
		}
	}
}

func (w *workspace) isAffectedBy(files *tree.Tree, file string, cameOrWent bool) bool {
	inside := tree.Rel(w.root, file)
	if slices.ContainsFunc(strings.Split(inside, "/"), unit.PassedOver) {
		// A commit or a checkout changes what history shows.
		return inside == ".git/HEAD" || inside == ".git/logs/HEAD"
	}
	return w.unitsOf(file) != nil || mayStartUnit(file) || slices.Contains(evidenceFiles, path.Base(file)) ||
		cameOrWent && !tree.Ignored(files, w.root, file)
}
