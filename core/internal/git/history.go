package git

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// Revision is a commit that changed a folder.
type Revision struct {
	Place
	// Tree is the id of the folder's contents.
	Tree string
	// Date is the author's, in RFC 3339.
	Author, Date, Subject string
	// Parent is the revision that this one changed, or nil for a first one.
	Parent *Revision

	parents []string
}

// maxRenames bounds how often one folder's history is picked up under an earlier path.
const maxRenames = 200

// History returns the revisions of the folder that holds the file called marker, up to a place,
// following renames. Parents come before their children, and the last is the place's own or, if
// the folder was gone by then, the last that it had.
func (r *Repo) History(tip Place, marker string) ([]*Revision, error) {
	h := historian{Repo: r, marker: marker, known: map[Place]*Revision{}}
	_, err := h.follow(tip)
	return h.revisions, err
}

type historian struct {
	*Repo
	marker    string
	known     map[Place]*Revision
	revisions []*Revision
	renames   int
}

// follow adds the revisions that lead to a place, and returns the last.
func (h *historian) follow(tip Place) (*Revision, error) {
	log, err := h.log(tip, h.marker)
	newest := slices.IndexFunc(log, func(revision *Revision) bool { return revision.Tree != "" })
	if err != nil || newest < 0 {
		return nil, err
	}
	log = log[newest:]
	byCommit := make(map[string]*Revision, len(log))
	for _, revision := range log {
		byCommit[revision.Commit] = revision
	}
	// A folder that was deleted and restored carries on from its last version.
	lastPresent := func(revision *Revision) *Revision {
		for revision != nil && revision.Tree == "" {
			if len(revision.parents) == 0 {
				return nil
			}
			revision = byCommit[revision.parents[0]]
		}
		return revision
	}

	reached := map[*Revision]bool{log[0]: true}
	var own []*Revision
	for _, revision := range log {
		if !reached[revision] || h.known[revision.Place] != nil {
			continue
		}
		own = append(own, revision)
		for _, commit := range slices.Backward(revision.parents) {
			if before := byCommit[commit]; before != nil && before.Tree != "" {
				revision.Parent, reached[before] = before, true
			}
		}
		if revision.Parent == nil {
			if revision.Parent, err = h.beforeRename(revision.Place); err != nil {
				return nil, err
			}
		}
		if revision.Parent == nil && len(revision.parents) > 0 {
			revision.Parent = lastPresent(byCommit[revision.parents[0]])
			reached[revision.Parent] = true
		}
	}
	for _, revision := range slices.Backward(own) {
		if h.known[revision.Place] != nil {
			continue
		}
		if revision.Parent != nil {
			revision.Parent = h.known[revision.Parent.Place]
		}
		h.known[revision.Place], h.revisions = revision, append(h.revisions, revision)
	}
	return h.known[log[0].Place], nil
}

// log lists the commits that changed a folder, children first. Tree is empty where it lacked the marker.
func (r *Repo) log(tip Place, marker string) ([]*Revision, error) {
	args := []string{
		"rev-list", "--date-order", "--parents", "--encoding=UTF-8", "--format=%aI%x00%an%x00%s", "--end-of-options",
		tip.Commit, "--", ":(top)",
	}
	if tip.Path != "." {
		args[len(args)-1] = ":(top,literal)" + tip.Path
	}
	out, err := r.run("", args...)
	if err != nil {
		return nil, err
	}
	var log []*Revision
	var specs []string
	for line := range strings.SplitSeq(out, "\n") {
		if ids, isHeader := strings.CutPrefix(line, "commit "); isHeader && strings.TrimSpace(ids) != "" {
			commits := strings.Fields(ids)
			log = append(log, &Revision{Place: Place{commits[0], tip.Path}, parents: commits[1:]})
			specs = append(specs, FileAt(commits[0], tip.Path), FileAt(commits[0], tree.Join(tip.Path, marker)))
		} else if fields := strings.SplitN(line, "\x00", 3); len(fields) == 3 && len(log) > 0 {
			last := log[len(log)-1]
			last.Date, last.Author, last.Subject = fields[0], fields[1], fields[2]
			// Git writes UTC as "Z" from version 2.45.
			if local, isUTC := strings.CutSuffix(last.Date, "+00:00"); isUTC {
				last.Date = local + "Z"
			}
		}
	}
	objects, err := r.describe(specs)
	if err != nil {
		return nil, err
	}
	var missing []Place
	for i, revision := range log {
		switch objects[2*i+1].kind {
		case "blob":
			revision.Tree = objects[2*i].id
		case "":
			missing = append(missing, Place{revision.Commit, tree.Join(tip.Path, marker)})
		}
	}
	return log, r.requireAbsent(missing)
}

// beforeRename returns the last revision under the path from which a commit moved the folder, or nil.
func (h *historian) beforeRename(born Place) (*Revision, error) {
	if h.renames++; h.renames > maxRenames {
		return nil, nil
	}
	parents, err := h.describe([]string{born.Commit + "^"})
	if err != nil || parents[0].kind == "" {
		return nil, err
	}
	out, err := h.run("", "diff-tree", "-r", "-z", "--name-status", "--find-renames", "--no-ext-diff", "--no-textconv",
		"--end-of-options", parents[0].id, born.Commit, "--", ":(top,glob)**/"+h.marker)
	if err != nil {
		return nil, err
	}
	from, target := "", tree.Join(born.Path, h.marker)
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[2:] {
		status, old := fields[0], path.Dir(fields[1])
		if strings.HasPrefix(status, "R") {
			if fields = fields[1:]; fields[1] == target {
				from = old
				break
			}
		} else if status == "D" && path.Base(old) == path.Base(born.Path) {
			// Moved and rewritten at once, but under the same name.
			from = old
		}
	}
	if from == "" {
		return nil, nil
	}
	return h.follow(Place{parents[0].id, from})
}

// Write is a commit's adding or changing a file. Its Place is the file's folder.
type Write struct {
	Place
	// Text is the file as it was written.
	Text string
}

// Writes returns every version that a file called marker ever had in any folder, newest first.
func (r *Repo) Writes(commit, marker string) ([]Write, error) {
	pathspec := ":(top,glob)**/" + marker
	commits, err := r.run("", "rev-list", "--date-order", "--end-of-options", commit, "--", pathspec)
	if err != nil {
		return nil, err
	}
	out, err := r.run(commits, "diff-tree", "--stdin", "--root", "-c", "-r", "-z", "--name-only", "--no-renames",
		"--diff-filter=AM", "--", pathspec)
	if err != nil {
		return nil, err
	}
	var writes []Write
	var specs []string
	for field := range strings.SplitSeq(out, "\x00") {
		if isID(field) {
			commit = field
		} else if field != "" {
			writes = append(writes, Write{Place: Place{commit, path.Dir(field)}})
			specs = append(specs, FileAt(commit, field))
		}
	}
	texts, err := r.Texts(specs)
	if err != nil {
		return nil, err
	}
	var unread []string
	for i := range writes {
		var isRead bool
		if writes[i].Text, isRead = texts[specs[i]]; !isRead && !strings.ContainsAny(specs[i], "\r\n") {
			unread = append(unread, specs[i])
		}
	}
	// A file that was written and is missing is one that a partial clone lacks.
	objects, err := r.describe(unread)
	if slices.Contains(objects, object{}) {
		return nil, ErrMissingObjects
	}
	return writes, err
}

// Ancestors returns a commit and all before it.
func (r *Repo) Ancestors(commit string) ([]string, error) {
	out, err := r.run("", "rev-list", "--end-of-options", commit, "--")
	return strings.Fields(out), err
}

// IsCutOff reports whether a shallow clone lacks what came before a commit.
func (r *Repo) IsCutOff(commit string) bool {
	if !r.Shallow {
		return false
	}
	parents, err := r.describe([]string{commit + "^"})
	return err != nil || parents[0].kind == ""
}
