package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// A turn lasts for one read and one write, so a run that has waited this long is behind one that
// was killed. Like git, it never takes the turn away, since the other run may only be suspended.
const (
	turnPatience = 15 * time.Second
	turnInterval = 20 * time.Millisecond
)

// exclusively calls update, which reads and then writes the file at a path as typed, while no other
// run does so. The turn is marked by an empty folder, which neither git nor an approval records.
func (a *app) exclusively(typed string, update func() error) error {
	t := a.newTree()
	file := realPath(t, a.path(typed))
	// A stream such as /dev/stdout has no contents to lose, and no folder that a user may write to.
	if info, err := t.Lstat(file); a.Reserve == nil || err == nil && !info.Mode().IsRegular() {
		return update()
	}
	marker := tree.Join(path.Dir(file), ".skillvet-writing-"+path.Base(file))
	for waited := time.Duration(0); ; waited += turnInterval {
		release, err := a.Reserve(marker)
		switch {
		case err == nil:
			defer release()
			return update()
		case !errors.Is(err, fs.ErrExist):
			return fmt.Errorf("cannot write %s: %s", typed, diag.Cause(err))
		case waited >= turnPatience || a.Sleep == nil:
			return fmt.Errorf("cannot write %s: another run of skillvet is writing it; if none is running, "+
				"remove the folder %s", typed, t.Show(marker))
		}
		a.Sleep(turnInterval)
	}
}
