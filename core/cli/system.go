package cli

import (
	"io"
	"io/fs"
	"time"
)

// System is everything that differs between targets. FS, Dir, Stdout and Stderr are required.
//
// Every path in it is an FS path: slash-separated, clean and without a leading slash, so the
// native "/srv/skills" is "srv/skills", `C:\skills` is "C:/skills" and the root is ".".
type System struct {
	// FS holds every file that a command may be pointed at. It should implement [fs.ReadDirFS] and,
	// where there are symlinks, [fs.ReadLinkFS], with slashes in targets and a leading slash on
	// absolute ones. Commands resolve symlinks themselves and open only the resolved path.
	FS fs.FS
	// Dir is the working directory.
	Dir string
	// Home is the user's home folder, or empty.
	Home string
	// Path turns a path as the user typed it into an FS path. When nil, a leading slash means the
	// root of FS and anything else is relative to Dir.
	Path func(typed string) string

	// Stdin is standard input. Reading it blocks until there is data. Nil means that there is none.
	Stdin io.Reader
	// Stdout takes reports and Stderr takes everything else.
	Stdout, Stderr io.Writer
	// StdoutIsTerminal and StderrIsTerminal tell whether a person is watching the stream.
	StdoutIsTerminal, StderrIsTerminal bool
	// Getenv reads an environment variable. Nil means an empty environment.
	Getenv func(name string) string

	// Now tells the time. Nil means that approvals are recorded without one.
	Now func() time.Time
	// Sleep pauses the run. Nil means that a run gives up where it would have waited.
	Sleep func(time.Duration)

	// WriteFile creates or replaces a file atomically, keeping the mode of one that exists. It
	// refuses a read-only file with [fs.ErrPermission]. Nil means that nothing can be written.
	WriteFile func(name string, data []byte) error
	// Reserve creates an empty folder, which one run at a time can do, and returns the function that
	// removes it. It fails with [fs.ErrExist] if the folder is there. Runs that update the same file
	// take turns in this way. Nil means that no other run can write to FS.
	Reserve func(name string) (release func(), err error)
	// Chmod sets a file's permission bits. It is nil where FS does not report real modes, and the
	// checks that need them are then reported as skipped.
	Chmod func(name string, mode fs.FileMode) error

	// Git runs git in a folder and returns its standard output. A failure's error holds what git
	// wrote to standard error. Nil means that this target cannot start programs.
	Git func(dir string, stdin []byte, args ...string) ([]byte, error)
	// TempDir makes an empty folder for a clone, and a function that removes it. It is set with Git.
	TempDir func() (dir string, remove func(), err error)

	// Get makes one HTTP GET request, without credentials, and follows no redirect. The names of the
	// headers are in lower case, and the body is cut off after maxBytes. The timeout covers the whole
	// exchange. Nil means that this target cannot use the network.
	Get func(url string, maxBytes int, timeout time.Duration) (
		status int, headers map[string]string, body []byte, err error)
}
