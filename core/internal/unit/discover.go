package unit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Found is what lies at and below the paths that the user gave. Every list is sorted by path.
type Found struct {
	Skills []*Location
	// Others are the units of every other kind.
	Others []*Location
	Strays []Stray
	// Archives are those that the user named and that were opened. Packed are those that merely lie
	// in a folder, outside every skill, and were not.
	Archives []*tree.Tree
	Packed   []Spot
	// Unchecked are the files that the user named and that belong to no unit which a host loads.
	Unchecked []Spot
}

// Units returns the skills and then the other units.
func (f *Found) Units() []*Location { return slices.Concat(f.Skills, f.Others) }

// Add adds the units of an earlier discovery that are not here yet, for a newer view of the files.
func (f *Found) Add(t *tree.Tree, earlier []*Location) {
	for _, location := range earlier {
		list := &f.Others
		if location.Kind == Skill {
			list = &f.Skills
		}
		if !slices.ContainsFunc(*list, func(l *Location) bool { return l.MainPath() == location.MainPath() }) {
			*list = append(*list, location.In(t))
		}
	}
}

// Spot is a path in a tree, with the repository around it.
type Spot struct {
	Tree       *tree.Tree
	Path, Repo string
}

// Stray is something that stands where a skill would, and is not one.
type Stray struct {
	Spot
	Kind StrayKind
	// Err is the cause of an Unreadable one. It may be a [diag.LimitError].
	Err error
	// IsFixture is as in a [Location].
	IsFixture bool
}

// StrayKind says what a [Stray] is.
type StrayKind uint8

// The kinds of stray.
const (
	Unreadable     StrayKind = iota // a folder, link, archive or archive entry that cannot be read
	EmptyFolder                     // a folder in a host's skills folder, with no skill at any depth
	LooseSkill                      // a Markdown file with a skill's frontmatter, in a host's skills folder
	NonSkillFolder                  // a visible folder directly under a given path, with no skill at any depth
)

// Discover finds the skills at or below FS paths. A path may also be a file in a skill, or an
// archive. It fails only when a path is not there. exclude, which may be nil, hides an FS path and
// all below it.
func Discover(t *tree.Tree, paths []string, exclude func(name string) bool) (*Found, error) {
	d := discovery{
		exclude: exclude, skills: map[place]*Location{}, others: map[place]*Location{},
		walked: map[place]bool{}, roots: map[place]bool{},
	}
	for _, name := range paths {
		if err := d.add(t, name); err != nil {
			return nil, &PathError{Path: t.Show(name), Err: err}
		}
	}
	for _, location := range d.skills {
		slices.SortFunc(location.Aliases, func(a, b Alias) int { return cmp.Compare(a.Dir, b.Dir) })
		location.Aliases = slices.Compact(location.Aliases)
		location.IsFixture = len(location.Aliases) == 0 && d.isFixture(location.Tree, location.Dir)
		d.Skills = append(d.Skills, location)
	}
	slices.SortFunc(d.Skills, func(a, b *Location) int { return cmp.Compare(a.Dir, b.Dir) })
	d.markCopies()
	d.markSnapshots()
	for i, stray := range d.Strays {
		d.Strays[i].IsFixture = d.isFixture(stray.Tree, tree.Parent(stray.Path))
	}
	slices.SortStableFunc(d.Strays, func(a, b Stray) int { return cmp.Compare(a.Path, b.Path) })
	for _, location := range d.others {
		location.IsFixture = location.Kind != Document && d.isFixture(location.Tree, location.Dir)
		d.placePackaged(location)
		d.Others = append(d.Others, location)
	}
	d.Unchecked = d.unchecked()
	slices.SortFunc(d.Others, func(a, b *Location) int {
		return cmp.Or(cmp.Compare(a.Dir, b.Dir), cmp.Compare(a.MainName, b.MainName))
	})
	found := d.Found // A copy lets the rest of d go.
	return &found, nil
}

// PathError is a path that the user gave and that cannot be checked.
type PathError struct {
	Path string
	Err  error
}

func (e *PathError) Error() string { return e.Path + ": " + diag.Cause(e.Err) }
func (e *PathError) Unwrap() error { return e.Err }

type place struct {
	tree *tree.Tree
	path string
}

type discovery struct {
	Found
	exclude func(string) bool
	skills  map[place]*Location
	// others holds the units that are not skills, by their main files.
	others map[place]*Location
	// walked holds each folder and archive seen, and whether a skill is at or below it.
	walked map[place]bool
	// roots holds the folders that the user named.
	roots map[place]bool
	// named holds the files that the user named, outside skills and plugins.
	named []Spot
}

// addUnit records a unit that is not a skill. A main file has one unit, and any kind wins over Document.
func (d *discovery) addUnit(location *Location) {
	main := place{location.Tree, location.MainPath()}
	if known := d.others[main]; known == nil || known.Kind == Document {
		d.others[main] = location
	}
}

func (d *discovery) excluded(name string) bool { return d.exclude != nil && d.exclude(name) }

func (d *discovery) add(t *tree.Tree, name string) error {
	parent, err := t.Real(path.Dir(name))
	if err != nil {
		return err
	}
	given := path.Join(parent.Path, path.Base(name))
	if _, err := t.Lstat(given); err != nil {
		return err
	}
	target, err := t.Real(given)
	switch {
	case d.excluded(given):
	case err == nil && target.Kind == tree.Dir:
		d.addFolder(Spot{t, target.Path, RepositoryOf(t, target.Path)}, given)
	case err == nil && target.Kind == tree.File && isPackedSkill(t, given, target.Path):
		d.addArchive(Spot{t, target.Path, parent.Path})
	default:
		d.addFile(Spot{t, given, RepositoryOf(t, parent.Path)}, err)
	}
	return nil
}

// isPackedSkill reports whether a file that the user named is an archive to look into. A download
// often has no extension, or ends in its version.
func isPackedSkill(t *tree.Tree, given, real string) bool {
	if extension := strings.TrimLeft(path.Ext(given), ".0123456789"); extension != "" && !tree.IsArchive(given) {
		return false
	}
	return !isAsset(t, given) && (tree.IsArchive(given) || t.StartsAsArchive(real))
}

// isAsset reports whether a zip file is one of a skill's own files rather than a packed skill.
func isAsset(t *tree.Tree, name string) bool {
	dir := path.Dir(name)
	owner := ownerOf(Spot{t, dir, RepositoryOf(t, dir)})
	return owner != "" && owner != dir && !strings.HasSuffix(name, ".skill") && !PassedOver(path.Base(dir))
}

func (d *discovery) addFolder(folder Spot, given string) {
	t := folder.Tree
	d.roots[place{t, folder.Path}] = true
	d.listAhead(folder)
	found := d.walk(folder, walkState{isRoot: true})
	if location := d.skills[place{t, folder.Path}]; location != nil && given != folder.Path {
		location.Aliases = append(location.Aliases, Alias{Dir: given})
	}
	d.addAroundFolder(folder)
	if owner := ownerOf(folder); !found && owner != "" {
		d.addSkill(Spot{t, owner, folder.Repo}, SkillFile)
	}
}

func (d *discovery) addFile(file Spot, unreachable error) {
	t, dir, base := file.Tree, path.Dir(file.Path), path.Base(file.Path)
	folder := Spot{t, dir, file.Repo}
	owner := ownerOf(folder)
	if isPackaged := d.addAroundFile(file); !isPackaged && owner == "" {
		d.named = append(d.named, file)
	}
	switch {
	case owner == "" && strings.EqualFold(base, SkillFile):
		d.addSkill(folder, mainName(folder, walkState{}))
	case owner != "":
		d.addSkill(Spot{t, owner, RepositoryOf(t, owner)}, SkillFile)
	case unreachable != nil:
		d.followLink(file)
	default:
		d.addLoose(file)
	}
}

// ownerOf returns the nearest skill at or above a folder, or "".
func ownerOf(folder Spot) string {
	bound := folder.Repo
	if !IsRepository(folder.Tree, bound) {
		bound = "."
	}
	for dir := folder.Path; ; dir = path.Dir(dir) {
		if entry, ok := folder.Tree.Lookup(dir, SkillFile); ok && !entry.Type.IsDir() {
			return dir
		}
		if dir == bound || dir == "." {
			return ""
		}
	}
}

func (d *discovery) addArchive(file Spot) {
	if _, seen := d.walked[place{file.Tree, file.Path}]; seen {
		return
	}
	d.walked[place{file.Tree, file.Path}] = true
	archive, refused, err := file.Tree.OpenArchive(file.Path)
	if err != nil {
		if _, pastLimit := errors.AsType[diag.LimitError](err); !pastLimit {
			err = fmt.Errorf("archive cannot be read: %s", diag.Cause(err))
		}
		refused = append(refused, err)
	}
	for _, cause := range refused {
		d.Strays = append(d.Strays, Stray{Spot: file, Kind: Unreadable, Err: cause})
	}
	if archive != nil {
		d.Archives = append(d.Archives, archive)
		d.walk(Spot{archive, file.Path, file.Path}, walkState{isRoot: true})
	}
}

// RepositoryOf returns the nearest folder with .git at or above dir; failing that, the working
// directory if it holds dir, else dir.
func RepositoryOf(t *tree.Tree, dir string) string {
	for at := dir; ; at = path.Dir(at) {
		if IsRepository(t, at) {
			return at
		}
		if at == "." {
			break
		}
	}
	if tree.Within(t.WorkDir, dir) {
		return t.WorkDir
	}
	return dir
}

// IsRepository reports whether a folder has a .git.
func IsRepository(t *tree.Tree, dir string) bool {
	type gitKey string
	return tree.Cached(t, gitKey(dir), func() bool {
		_, err := t.Lstat(tree.Join(dir, ".git"))
		return err == nil
	})
}
