// Package git reads history through the user's own git program. It uses plumbing only, checks
// nothing out, and gives a repository's configuration no occasion to run a program.
package git

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Runner runs git in the folder at an FS path and returns its standard output. It is nil on a
// target that cannot start programs.
type Runner func(dir string, stdin []byte, args ...string) ([]byte, error)

// ErrUnavailable is the error of every git input where the [Runner] is nil.
var ErrUnavailable = errors.New("this build cannot start git; folders and archives work here, and the " +
	"native and npm builds read git")

// ErrNoRepository is the error of [Open] for a folder outside any repository.
var ErrNoRepository = errors.New("not in a git repository")

// readOnly comes before every command on a repository. Plumbing could start two things: a file
// system monitor, and a partial clone's fetch, which the runners also forbid by GIT_NO_LAZY_FETCH.
// Replacement objects would let a repository show one tree under the id of another.
var readOnly = []string{
	"--no-replace-objects", "-c", "core.fsmonitor=", "-c", "protocol.allow=never",
	"-c", "protocol.file.allow=never", "-c", "protocol.ssh.allow=never", "-c", "protocol.ext.allow=never",
	"-c", "protocol.git.allow=never", "-c", "protocol.http.allow=never", "-c", "protocol.https.allow=never",
}

// Repo is a repository, bare or not.
type Repo struct {
	// Dir is the FS path of the working tree's root, or of a bare repository.
	Dir string
	// Shallow tells that the history is cut off.
	Shallow bool
	// Head is the id of the commit that was checked out when the repository was opened, or "".
	Head string

	runner  Runner
	objects objectCache
}

// Open returns the repository that holds the folder at an FS path.
func Open(runner Runner, dir string) (*Repo, error) {
	if runner == nil {
		return nil, ErrUnavailable
	}
	repo := &Repo{Dir: dir, runner: runner}
	// With --revs-only, a HEAD that has no commit yet prints nothing and is no error.
	out, err := repo.run("", "rev-parse", "--is-shallow-repository", "--show-cdup", "--revs-only", "HEAD^{commit}")
	if err != nil {
		if strings.Contains(err.Error(), "not a git repository") {
			return nil, ErrNoRepository
		}
		return nil, err
	}
	for line := range strings.SplitSeq(out, "\n") {
		repo.Shallow = repo.Shallow || line == "true"
		for range strings.Count(line, "../") {
			repo.Dir = path.Dir(repo.Dir)
		}
		if isID(line) {
			repo.Head = line
		}
	}
	return repo, nil
}

func (r *Repo) run(stdin string, args ...string) (string, error) {
	out, err := r.runner(r.Dir, []byte(stdin), slices.Concat(readOnly, args)...)
	if err != nil {
		return "", reason(err)
	}
	return string(out), nil
}

// reason keeps the line of git's standard error that says what went wrong.
func reason(err error) error {
	message := err.Error()
	if strings.Contains(message, "promisor remote") || strings.Contains(message, "lazy fetching") {
		return ErrMissingObjects
	}
	if _, fatal, found := strings.Cut(message, "fatal: "); found {
		message = "git: " + fatal
	}
	message, _, _ = strings.Cut(message, "\n")
	return errors.New(strings.TrimSpace(message))
}

// ErrMissingObjects is the error of reading what a partial clone has not fetched.
var ErrMissingObjects = errors.New(`the repository lacks some files of that version, as a partial clone does, ` +
	`and skillvet does not fetch; clone without "--filter"`)

// Resolve returns the id of the commit that a ref, as the user typed it, names.
func (r *Repo) Resolve(ref string) (string, error) {
	if strings.HasPrefix(ref, "-") {
		return "", fmt.Errorf("git ref %s begins with a hyphen, which no ref does", diag.Quote(ref))
	}
	out, err := r.run("", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if id := strings.TrimSpace(out); err == nil && isID(id) {
		return id, nil
	}
	if r.Shallow {
		return "", fmt.Errorf(`unknown git ref %s; this is a shallow clone, so fetch the ref or run `+
			`"git fetch --unshallow"`, diag.Quote(ref))
	}
	return "", fmt.Errorf("unknown git ref %s", diag.Quote(ref))
}

func isID(text string) bool {
	const sha1Digits, sha256Digits = 40, 64
	return (len(text) == sha1Digits || len(text) == sha256Digits) && strings.Trim(text, "0123456789abcdef") == ""
}

// ReadFiles returns the files, named from the repository's root, as they were in a commit from
// [Repo.Resolve]. One that was not there, or is past 16 MiB, has no entry. It starts git twice,
// however many files there are.
func (r *Repo) ReadFiles(commit string, names ...string) (map[string]string, error) {
	specs := make([]string, len(names))
	for i, name := range names {
		specs[i] = FileAt(commit, name)
	}
	texts, err := r.Texts(specs)
	files := map[string]string{}
	for i, name := range names {
		if text, found := texts[specs[i]]; found {
			files[name] = text
		}
	}
	return files, err
}

// Texts returns the contents of files by the names given, each a blob's id or the result of
// [FileAt]. One that is not there, or is past 16 MiB, has no entry. It starts git at most twice.
func (r *Repo) Texts(specs []string) (map[string]string, error) {
	objects, err := r.describe(specs)
	if err != nil {
		return nil, err
	}
	var files []file
	for i, found := range objects {
		if found.kind == "blob" && found.size <= maxPrefetchedBlob {
			files = append(files, file{treeEntry{name: specs[i], id: found.id}, found.size})
		}
	}
	contents, err := r.prefetch(files)
	if err != nil {
		return nil, err
	}
	texts := make(map[string]string, len(files))
	for _, f := range files {
		texts[f.name] = contents[f.id]
	}
	return texts, nil
}

// FileAt names the file or folder at a path of a commit.
func FileAt(commit, name string) string {
	if name == "." {
		name = ""
	}
	return commit + ":" + name
}
