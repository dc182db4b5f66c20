package cli

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// locateForReview is [app.locate] for approve, verify and diff. They look first for a skill or plugin of
// that name below the working directory, and then among the approved ones, which may be gone. With the
// error for a name that is unknown, it still returns the arguments, that one as it was typed.
func (a *app) locateForReview(t *tree.Tree, args []string, approved []*version.Version) ([]string, error) {
	var unknown error
	located := slices.Clone(args)
	for i, name := range args {
		isApprovedPath := slices.ContainsFunc(approved, func(v *version.Version) bool {
			return tree.Within(a.path(name), v.Dir)
		})
		if _, err := t.Lstat(a.path(name)); err == nil || isApprovedPath || strings.ContainsAny(name, `/\:`) {
			continue
		}
		switch matches := pathsNamed(t, name, approved); len(matches) {
		case 0:
			if elsewhere, err := a.locate([]string{name}); err == nil {
				located[i] = elsewhere[0]
			} else if unknown == nil {
				unknown = err
			}
		case 1:
			located[i] = matches[0]
			fmt.Fprintln(a.Stderr, diag.Safe("skillvet: "+diag.Quote(name)+" is at "+matches[0]))
		default:
			return nil, fmt.Errorf("%s could be %d skills; give the path of one: %s", diag.Quote(name), len(matches),
				drift.Listed(matches))
		}
	}
	return located, unknown
}

// pathsNamed lets a skill win over a plugin of the same name, whose approval would cover much more.
func pathsNamed(t *tree.Tree, name string, approved []*version.Version) (paths []string) {
	is := func(other string) bool { return norm.NFC.String(other) == norm.NFC.String(name) }
	if found, err := unit.Discover(t, []string{t.WorkDir}, nil); err == nil {
		for _, locations := range [][]*unit.Location{found.Skills, found.OfKind(unit.Plugin)} {
			for _, location := range locations {
				if is(location.Folder()) || is(unit.Open(location).Name()) {
					paths = append(paths, location.Path())
				}
			}
			if paths != nil {
				return paths
			}
		}
	}
	for _, v := range approved {
		if is(v.Name) || is(path.Base(v.Dir)) {
			paths = append(paths, v.Path)
		}
	}
	return slices.Compact(paths)
}
