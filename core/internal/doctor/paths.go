package doctor

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// displayPath writes an FS path for a sentence: from the working directory inside the project, from "~"
// inside the home folder, and otherwise whole. It never gives "." or "..", and it puts "./" before a
// single name, which would read as a word.
func (e *exam) displayPath(name string) string {
	inHome := e.Home != "" && tree.Within(e.Home, name)
	switch {
	case e.inProject(name) && (!inHome || !e.inProject(e.Home)) && !tree.Within(name, e.Tree.WorkDir):
		shown := e.Tree.Show(name)
		if !strings.Contains(shown, "/") && !strings.HasPrefix(shown, ".") {
			return "./" + shown
		}
		return shown
	case inHome:
		return path.Join("~", tree.Rel(e.Home, name))
	case strings.Contains(name, ":/"):
		return name
	}
	return path.Join("/", name)
}

func (e *exam) exists(name string) bool {
	_, err := e.Tree.Real(name)
	return err == nil
}

// below joins a path to a folder that may be empty, for lack of a home folder. The result is then empty.
func below(dir, name string) string {
	if dir == "" {
		return ""
	}
	return path.Join(dir, name)
}

// inEach joins each name to each folder, in the order of the folders.
func inEach(dirs []string, names ...string) (paths []string) {
	for _, dir := range dirs {
		for _, name := range names {
			paths = append(paths, below(dir, name))
		}
	}
	return paths
}

// dirFromEnv returns the folder that an environment variable names, or else one in the home folder.
func (e *exam) dirFromEnv(variable, inHome string) string {
	if dir := e.Getenv(variable); dir != "" {
		return e.Path(dir)
	}
	return below(e.Home, inHome)
}

// subfolders returns the visible folders in one, symlinked or not.
func (e *exam) subfolders(dir string) (found []string) {
	target, err := e.Tree.Real(dir)
	if dir == "" || err != nil || target.Kind != tree.Dir {
		return nil
	}
	entries, _ := e.Tree.List(target.Path)
	for _, entry := range entries {
		if entry.Name[0] != '.' && (entry.Type.IsDir() || entry.IsLink()) {
			found = append(found, tree.Join(dir, entry.Name))
		}
	}
	return found
}

// pathIn resolves a path from a setting, which may start at "~" or at a given folder.
func (e *exam) pathIn(dir, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	switch rest, inHome := strings.CutPrefix(written, "~/"); {
	case written == "":
		return ""
	case inHome:
		return below(e.Home, rest)
	case path.IsAbs(written) || strings.Contains(written, ":/"):
		return e.Path(written)
	}
	return e.Path(tree.Rel(e.Tree.WorkDir, dir) + "/" + written)
}

func (e *exam) outermostFirst() []string {
	dirs := slices.Clone(e.projectDirs)
	slices.Reverse(dirs)
	return dirs
}

// containsWorkDir reports whether a folder is the working directory or holds it.
func (e *exam) containsWorkDir(dir string) bool {
	target, err := e.Tree.Real(dir)
	return err == nil && tree.Within(target.Path, e.Tree.WorkDir)
}

func (e *exam) isRepository() bool { return e.exists(tree.Join(e.repo, ".git")) }

func (e *exam) inProject(name string) bool {
	return len(e.projectDirs) > 0 && tree.Within(e.projectDirs[len(e.projectDirs)-1], name)
}
