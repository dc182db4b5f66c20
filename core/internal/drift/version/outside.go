package version

import (
	"path"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Outside is a file of a collection that belongs to no skill or plugin, and may matter all the same.
type Outside struct {
	// Path is as reports show it.
	Path, Reason string

	// key is its path from the collection's root.
	key  string
	spot unit.Spot
}

// open returns the file anew, so that a collection holds no file's contents.
func (o Outside) open() *unit.File { return unit.NewFile(o.spot, o.key) }

// listOutside records whether a root holds any file, and which of them lie outside every unit.
//
// An archive is handed over whole, so any code in it counts. In a folder, which may be a whole
// repository, only packed skills do.
func (c *Collection) listOutside(t *tree.Tree, root, repo string) {
	inUnit := map[string]bool{}
	for _, v := range c.Versions {
		inUnit[v.Dir] = true
	}
	for pending := []string{root}; len(pending) > 0; pending = pending[1:] {
		if inUnit[pending[0]] {
			continue
		}
		entries, _ := t.List(pending[0])
		for _, entry := range entries {
			name := tree.Join(pending[0], entry.Name)
			switch {
			case entry.Name == ".git" || hasLitterName(name) || inUnit[name]:
				continue
			case entry.Type.IsDir() && (t.Archive != "" || !unit.PassedOver(entry.Name)):
				pending = append(pending, name)
				continue
			}
			c.HasFiles = true
			file := Outside{Path: t.Show(name), key: tree.Rel(root, name)}
			switch {
			case entry.Type.IsDir():
				continue
			case tree.IsArchive(name):
				file.Reason = "an archive, which is read only when it is named"
			case t.Archive != "":
				file.Reason = "code that belongs to no skill or plugin"
			default:
				continue
			}
			file.spot = unit.Spot{Tree: t, Path: name, Repo: repo}
			c.outside = append(c.outside, file)
		}
	}
}

// ChangedOutside returns the files outside every unit that an older collection did not have as they are.
func (c *Collection) ChangedOutside(older *Collection) []Outside {
	// An archive's top folder often carries its version, so files are matched by name and contents.
	identity := func(o Outside) (string, error) {
		hash, err := hashOf(o.open(), false)
		return path.Base(o.key) + "\x00" + hash, err
	}
	known := map[string]bool{}
	for _, file := range older.outside {
		if id, err := identity(file); err == nil {
			known[id] = true
		}
	}
	return profile.Where(c.outside, func(o Outside) bool {
		id, err := identity(o)
		return err != nil || !known[id] && (tree.IsArchive(o.key) || isCode(o.open()))
	})
}

// isCode reports a file that can do something, or that cannot be read.
func isCode(file *unit.File) bool {
	if file.IsMarkdown() {
		return false
	}
	report := inventory.OfFile(file, false)
	return len(report.Evidence) > 0 || report.Coverage == capability.Unexamined
}
