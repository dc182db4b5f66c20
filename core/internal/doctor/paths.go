package doctor

import (
	"path"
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
