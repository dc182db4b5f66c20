package lineage

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Record is an installer's or a manifest's word on where a skill came from. It is the skill's own
// claim, so its address is shown and never contacted.
type Record struct {
	// File is the record's path as reports show it.
	File string
	// Source is a repository's address or, if IsRegistry, a marketplace and a name in it.
	Source     string
	IsRegistry bool
	// Path is the skill's folder in the source.
	Path string
	// Version is a commit, a git tree or the hash of [installerHash].
	Version string
}

// maxRecordBytes is far more than an installer's list of every skill needs.
const maxRecordBytes = 4 << 20

// Records returns what is recorded about a skill's origin. userLocks are the FS paths at which
// installers keep their lists for the user.
func Records(location *unit.Location, userLocks []string) []Record {
	s := unit.Open(location)
	records := slices.Concat(metadataRecords(s), registryRecords(s))
	for dir := s.Dir; ; dir = path.Dir(dir) {
		records = append(records, installerRecords(s, s.Repo, tree.Join(dir, "skills-lock.json"))...)
		if dir == s.Repo || dir == "." {
			break
		}
	}
	// The user's list goes by name alone, so it speaks only for a skill that is installed.
	if unit.HostFolder(s.Dir) != "" {
		for _, name := range userLocks {
			records = append(records, installerRecords(s, ".", name)...)
		}
	}
	var plugin struct{ Repository string }
	if manifest := path.Join(s.Plugin, ".claude-plugin/plugin.json"); s.Plugin != "" && readJSON(s.Tree,
		s.Repo, manifest, &plugin) {
		records = append(records, Record{File: s.Tree.Show(manifest), Source: plugin.Repository})
	}
	return slices.DeleteFunc(records, func(r Record) bool { return r.Source == "" })
}

// metadataRecords reads the keys that "gh skill install" adds to the frontmatter.
func metadataRecords(s *unit.Unit) []Record {
	if s.Fields() == nil || s.Fields().Field("metadata") == nil {
		return nil
	}
	keys := map[string]string{}
	for _, field := range s.Fields().Field("metadata").Value.Fields {
		keys[field.Key] = field.Value.Text
	}
	source := cmp.Or(keys["github-repo"], keys["local-path"])
	if owner := keys["github-owner"]; owner != "" && !strings.Contains(source, "/") {
		source = "https://github.com/" + owner + "/" + source
	}
	return []Record{
		{
			File: s.Main.Shown(), Source: source, Path: folderOf(keys["github-path"]),
			Version: cmp.Or(keys["github-tree-sha"], keys["github-sha"]),
		},
	}
}

// registryRecords reads what ClawHub leaves in a skill.
func registryRecords(s *unit.Unit) []Record {
	for _, name := range []string{".clawhub/origin.json", "_meta.json"} {
		var origin struct{ Registry, Slug, Version, InstalledVersion string }
		if file := tree.Join(s.Dir, name); readJSON(s.Tree, s.Repo, file, &origin) && origin.Slug != "" {
			source := strings.TrimSpace(origin.Slug+" "+cmp.Or(origin.InstalledVersion, origin.Version)) + " on " +
				cmp.Or(origin.Registry, "ClawHub")
			return []Record{{File: s.Tree.Show(file), Source: source, IsRegistry: true}}
		}
	}
	return nil
}

// installerRecords reads a lock of "npx skills" or "gh skill".
func installerRecords(s *unit.Unit, root, file string) []Record {
	var lock struct {
		Skills map[string]struct{ Source, SourceType, SourceURL, SkillPath, ComputedHash, SkillFolderHash string }
	}
	if !readJSON(s.Tree, root, file, &lock) {
		return nil
	}
	entry := cmp.Or(lock.Skills[s.Name()], lock.Skills[s.Folder()])
	if entry.SourceURL == "" && entry.SourceType == "github" {
		entry.SourceURL = "https://github.com/" + entry.Source
	}
	return []Record{{
		File: s.Tree.Show(file), Source: cmp.Or(entry.SourceURL, entry.Source), IsRegistry: entry.SourceType == "well-known",
		Path: folderOf(entry.SkillPath), Version: cmp.Or(entry.SkillFolderHash, entry.ComputedHash),
	}}
}

func folderOf(recorded string) string {
	if path.Base(recorded) == unit.SkillFile {
		return path.Dir(recorded)
	}
	return strings.TrimSuffix(recorded, "/")
}

// readJSON reports whether a file within root is there and well formed. A record is only a hint, so one
// that is not is passed over.
func readJSON(t *tree.Tree, root, name string, into any) bool {
	target := t.Resolve(root, root, tree.Rel(root, name))
	if target.Kind != tree.File {
		return false
	}
	text, err := t.Read(target.Path, maxRecordBytes)
	return err == nil && json.Unmarshal([]byte(strings.TrimPrefix(text, diag.BOM)), into) == nil
}

// shellSafe matches an address that can be pasted into a command line as it is.
var shellSafe = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./][\w@:./~+-]*$`) })

// Hint tells the user how to follow the record.
func (r Record) Hint() string {
	source := capability.Excerpt(git.ShowURL(r.Source))
	switch {
	case r.IsRegistry:
		return r.File + " says that the skill came from " + diag.Quote(source) +
			", which serves no git; download its versions and use --chain"
	case shellSafe().MatchString(source):
		return r.File + " names a source; to trace the skill there, add --upstream " + source
	}
	return r.File + " names a source that is not a plain git URL: " + diag.Quote(source)
}

func (r Record) identifies(g *Generation) bool {
	if r.Version == g.ID || g.revision != nil && r.Version == g.revision.Tree {
		return true
	}
	return len(r.Version) == 2*sha256.Size && r.Version == installerHash(unit.Open(g.version.Location))
}

// installerHash is the hash of "npx skills": each path and then its bytes, in the order of JavaScript's localeCompare.
func installerHash(s *unit.Unit) string {
	files := slices.DeleteFunc(s.AllFiles(), func(f *unit.File) bool {
		return f.IsLink || strings.Contains("/"+f.Name, "/node_modules/")
	})
	slices.SortFunc(files, func(a, b *unit.File) int {
		return cmp.Or(cmp.Compare(collationKey(a.Name), collationKey(b.Name)), cmp.Compare(b.Name, a.Name))
	})
	sum := sha256.New()
	for _, file := range files {
		raw, _ := file.Raw() // An unreadable file gives a hash that matches no record.
		sum.Write([]byte(file.Name + raw))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// collationKey orders ASCII as Unicode's default collation does: punctuation, digits, then letters of either case.
func collationKey(name string) string {
	const punctuation = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(punctuation, r); i >= 0 {
			return rune(i)
		}
		return r
	}, strings.ToLower(name))
}
