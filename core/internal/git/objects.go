package git

import (
	"encoding/hex"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxPrefetchedBlob is the largest file that anything parses; a larger one is read only on demand.
const maxPrefetchedBlob = 16 << 20

// object is what git says of a name. Its kind is empty if there is no such object.
type object struct {
	id, kind string
	size     int64
}

// objectCache holds the contents of objects by id, since neighbouring versions share most of them.
type objectCache struct {
	sync.Mutex
	contents map[string]string
}

func parseHeader(line string) object {
	id, rest, _ := strings.Cut(line, " ")
	kind, digits, _ := strings.Cut(rest, " ")
	size, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || size < 0 || !isID(id) {
		return object{}
	}
	return object{id, kind, size}
}

// describe looks up ids or "commit:path" names, all in one run of git.
func (r *Repo) describe(specs []string) ([]object, error) {
	if len(specs) == 0 {
		return nil, nil
	}
	var input strings.Builder
	for _, name := range specs {
		// The protocol has one name on a line. An empty line is answered as missing.
		if !strings.ContainsAny(name, "\r\n") {
			input.WriteString(name)
		}
		input.WriteByte('\n')
	}
	out, err := r.run(input.String(), "cat-file", "--batch-check", "--buffer")
	if err != nil {
		return nil, err
	}
	objects := make([]object, len(specs))
	for i := range objects {
		var line string
		line, out, _ = strings.Cut(out, "\n")
		objects[i] = parseHeader(line)
	}
	return objects, nil
}

// read returns the contents of objects by id, in at most one run of git.
func (r *Repo) read(ids []string) (map[string]string, error) {
	r.objects.Lock()
	defer r.objects.Unlock()
	if r.objects.contents == nil {
		r.objects.contents = map[string]string{}
	}
	wanted := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool {
		_, known := r.objects.contents[id]
		return known
	})
	if len(wanted) > 0 {
		out, err := r.run(strings.Join(wanted, "\n")+"\n", "cat-file", "--batch", "--buffer")
		if err != nil {
			return nil, err
		}
		for _, id := range wanted {
			line, rest, _ := strings.Cut(out, "\n")
			header := parseHeader(line)
			if header.kind == "" || header.size >= int64(len(rest)) {
				return nil, ErrMissingObjects
			}
			r.objects.contents[id], out = rest[:header.size], rest[header.size+1:]
		}
	}
	contents := make(map[string]string, len(ids))
	for _, id := range ids {
		contents[id] = r.objects.contents[id]
	}
	return contents, nil
}

// The modes of a tree's entries, other than those of regular files.
const (
	modeTree      = "40000"
	modeSymlink   = "120000"
	modeSubmodule = "160000"
)

type treeEntry struct{ mode, name, id string }

// parseTree reads a tree object: for each entry a mode, a space, a name, a NUL and a binary id.
// Reading these rather than running "ls-tree -r" lets one run of git serve many versions, and
// lets a limit stop a tree that names itself a million times over.
func parseTree(id, data string) ([]treeEntry, error) {
	var entries []treeEntry
	idBytes := len(id) / 2
	for data != "" {
		header, rest, _ := strings.Cut(data, "\x00")
		mode, name, _ := strings.Cut(header, " ")
		if len(rest) < idBytes || name == "" || name == "." || name == ".." || strings.Contains(name, "/") {
			return nil, errors.New("git tree " + id + " is malformed")
		}
		entries = append(entries, treeEntry{strings.TrimLeft(mode, "0"), name, hex.EncodeToString([]byte(rest[:idBytes]))})
		data = rest[idBytes:]
	}
	return entries, nil
}
