package git

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Step is a commit with the commit that it is compared with.
type Step struct{ Commit, Parent string }

// Entry is a file in a commit.
type Entry struct {
	// Path starts at the repository's root.
	Path string
	// Blob is the id of the file's contents.
	Blob string
	// IsSubmodule marks a folder whose files are in another repository.
	IsSubmodule bool
}

// Change is a file that a step added, edited or deleted.
type Change struct {
	// Step is an index into the steps that were compared.
	Step int
	// Entry is the file as it was before the step or, if the step added it, after.
	Entry
}

// ChangeKind selects changes, in the letters of git's --diff-filter.
type ChangeKind string

// The kinds of change.
const (
	Added           ChangeKind = "A"
	Deleted         ChangeKind = "D"
	EditedOrDeleted ChangeKind = "MD"
)

// Mainline returns up to limit steps from a commit backwards, newest first. A merge counts as one
// step from its first parent, and a commit with no parent as none.
func (r *Repo) Mainline(commit string, limit int) ([]Step, error) {
	return r.steps(limit, "--first-parent", "--end-of-options", commit)
}

// Since returns up to limit commits that head has and base lacks, newest first, without merges.
func (r *Repo) Since(base, head string, limit int) ([]Step, error) {
	return r.steps(limit, "--no-merges", "--topo-order", "--end-of-options", head, "^"+base)
}

func (r *Repo) steps(limit int, args ...string) ([]Step, error) {
	list := []string{"rev-list", "--parents", "--max-count=" + strconv.Itoa(limit)}
	out, err := r.run("", slices.Concat(list, args, []string{"--"})...)
	var steps []Step
	for line := range strings.Lines(out) {
		if ids := strings.Fields(line); len(ids) > 1 {
			steps = append(steps, Step{ids[0], ids[1]})
		}
	}
	return steps, err
}

// MergeBase returns the newest commit that two commits share.
func (r *Repo) MergeBase(a, b string) (string, error) {
	out, err := r.run("", "merge-base", "--end-of-options", a, b)
	if id := strings.TrimSpace(out); err == nil && isID(id) {
		return id, nil
	}
	return "", errors.New("no merge base")
}

// maxPathspecBytes keeps a command line within what Windows allows.
const maxPathspecBytes = 16 << 10

// Changes lists what steps did to files, in the order of the steps and in one run of git. Given
// paths, it lists only those. It reads no file's contents, so it works in a blobless clone.
func (r *Repo) Changes(steps []Step, kind ChangeKind, paths ...string) ([]Change, error) {
	if len(steps) == 0 {
		return nil, nil
	}
	var input strings.Builder
	for _, step := range steps {
		input.WriteString(step.Commit + " " + step.Parent + "\n")
	}
	// --always prints a commit's id even when nothing is listed for it, so that steps can be counted.
	args := []string{
		"diff-tree", "--stdin", "--always", "-r", "-z", "--raw", "--no-abbrev", "--no-renames",
		"--no-ext-diff", "--no-textconv", "--diff-filter=" + string(kind), "--",
	}
	wanted := make(map[string]bool, len(paths))
	var pathspecs []string
	for _, name := range paths {
		wanted[name], pathspecs = true, append(pathspecs, ":(top,literal)"+name)
	}
	if len(strings.Join(pathspecs, " ")) <= maxPathspecBytes {
		args = append(args, pathspecs...)
	}
	out, err := r.run(input.String(), args...)
	changes := parseChanges(out)
	return slices.DeleteFunc(changes, func(c Change) bool {
		return c.Step < 0 || c.Step >= len(steps) || len(paths) > 0 && !wanted[c.Path]
	}), err
}

// parseChanges reads fields that end in NUL: a commit's id, then for each file
// ":OLDMODE NEWMODE OLDID NEWID STATUS" and its path.
func parseChanges(out string) []Change {
	var changes []Change
	for step := -1; out != ""; {
		var header, name string
		header, out, _ = strings.Cut(out, "\x00")
		fields := strings.Fields(strings.TrimPrefix(header, ":"))
		if len(fields) != 5 {
			step++
			continue
		}
		name, out, _ = strings.Cut(out, "\x00")
		mode, blob := fields[0], fields[2]
		if fields[4] == string(Added) {
			mode, blob = fields[1], fields[3]
		}
		changes = append(changes, Change{step, Entry{name, blob, mode == modeSubmodule}})
	}
	return changes
}

// Files lists every file of a commit.
func (r *Repo) Files(commit string) ([]Entry, error) {
	out, err := r.run("", "ls-tree", "-r", "-z", "--full-tree", commit)
	var entries []Entry
	for line := range strings.SplitSeq(out, "\x00") {
		header, name, _ := strings.Cut(line, "\t")
		if mode, rest, ok := strings.Cut(header, " "); ok {
			_, blob, _ := strings.Cut(rest, " ")
			entries = append(entries, Entry{name, blob, mode == modeSubmodule})
		}
	}
	return entries, err
}

// WorkingFiles lists the files that are staged, or on disk and not ignored. Those that a sparse
// checkout leaves out are listed apart. It opens none of them, so it runs no filter.
func (r *Repo) WorkingFiles() (listed, leftOut []string, err error) {
	out, err := r.run("", "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	for line := range strings.SplitSeq(out, "\x00") {
		switch tag, name, _ := strings.Cut(line, " "); tag {
		case "":
		case "S":
			leftOut = append(leftOut, name)
		default:
			listed = append(listed, name)
		}
	}
	return listed, leftOut, err
}
