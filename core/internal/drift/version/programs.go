package version

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// binFolder is the folder of a plugin that Claude Code puts on the PATH.
const binFolder = "bin"

// Programs returns the files in the version's folder that a host puts on the PATH. File modes play no
// part, since some builds cannot read them and a lock does not record them.
func (v *Version) Programs() (names []string) {
	if v.Location == nil {
		return nil
	}
	t, root := v.Location.Tree, v.Dir
	// A skill has such files if its folder is the plugin's, or is the bin folder itself.
	if v.Kind == Skill {
		around := plugin.Around(t, v.Location.Repo, v.Dir)
		if around == nil {
			return nil
		}
		root = around.Dir
	}
	// On macOS and Windows, "Bin" is the same folder.
	folders, _ := t.List(root)
	for _, folder := range folders {
		if !strings.EqualFold(folder.Name, binFolder) || !tree.Within(v.Dir, tree.Join(root, folder.Name)) {
			continue
		}
		target := t.Resolve(v.Location.Repo, root, folder.Name)
		if target.Kind != tree.Dir {
			continue
		}
		entries, _ := t.List(target.Path)
		for _, entry := range entries {
			if !entry.Type.IsDir() && mayBeProgram(entry.Name) {
				names = append(names, tree.Rel(v.Dir, path.Join(root, folder.Name, entry.Name)))
			}
		}
	}
	return names
}

func mayBeProgram(name string) bool {
	return name[0] != '.' && !hasLitterName(name) && !literal.InList(".md .txt .json", strings.ToLower(path.Ext(name)))
}
