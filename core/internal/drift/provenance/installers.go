package provenance

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// recordFile is a JSON file that an installer writes. One that is not there has no values.
type recordFile struct {
	jsondoc.Value
	shown  string
	source *diag.Source
	// skills is the object of that name, by key.
	skills map[string]jsondoc.Value
	// failure holds one record if the file is there and cannot be read.
	failure []Record
}

// readRecords reads a file once for a tree. A symlink may lead no further than root.
func readRecords(t *tree.Tree, root, name, kind string) *recordFile {
	type key struct{ root, name string }
	return tree.Cached(t, key{root, name}, func() *recordFile {
		f := &recordFile{shown: t.Show(name), skills: map[string]jsondoc.Value{}}
		if _, err := t.Lstat(name); err != nil && !errors.Is(err, fs.ErrPermission) {
			return f
		}
		text, err := "", errors.New("it is not a file in the repository")
		if target := t.Resolve(root, root, tree.Rel(root, name)); target.Kind == tree.File {
			text, err = t.Read(target.Path, jsondoc.MaxBytes)
		}
		if f.source = diag.NewSource(text); err == nil {
			f.Value, err = jsondoc.Parse(f.source.Text)
		}
		if err != nil {
			f.failure = []Record{{Source: Source{Kind: kind}, File: f.shown, Line: 1, Unreadable: diag.Cause(err)}}
		}
		for _, field := range f.Get("skills").Fields {
			f.skills[field.Key] = field.Value
		}
		return f
	})
}

// record returns the record of the address that a value of the file holds, if it is text.
func (f *recordFile) record(kind string, address jsondoc.Value) Record {
	if address.Kind != jsondoc.String {
		return Record{}
	}
	return Record{
		Source: Source{Kind: kind}, Address: address.Text, File: f.shown, Line: f.source.LineNumber(address.Span.Start),
	}
}

func fromFrontmatter(u *unit.Unit) []Record {
	if u.Fields() == nil || u.Fields().Field("metadata") == nil {
		return nil
	}
	r, keys := Record{File: u.Main.Shown()}, map[string]string{}
	for _, field := range u.Fields().Field("metadata").Value.Fields {
		keys[field.Key] = field.Value.Text
		if field.Key == "github-repo" || field.Key == "local-path" && r.Line == 0 {
			r.Line, r.Address = u.Main.Text().LineNumber(field.KeySpan.Start), field.Value.Text
		}
	}
	// Early releases of gh wrote the owner and the repository apart.
	if owner := keys["github-owner"]; owner != "" && r.Address != "" && !strings.Contains(r.Address, "/") {
		r.Address = owner + "/" + r.Address
	}
	if keys["github-repo"] != "" {
		r.Address = onGitHub(r.Address)
	}
	r.Source = Source{
		Kind: Frontmatter, Folder: folderOf(keys["github-path"]),
		Version: cmp.Or(keys["github-tree-sha"], keys["github-sha"]),
	}
	return []Record{r}
}

// onGitHub spells out an address of the form OWNER/REPO.
func onGitHub(address string) string {
	if owner, _, found := strings.Cut(address, "/"); found && owner != "" && !strings.ContainsAny(owner, ".:@~") {
		return "https://github.com/" + address
	}
	return address
}

func folderOf(recorded string) string {
	if path.Base(recorded) == unit.SkillFile {
		return path.Dir(recorded)
	}
	return strings.TrimSuffix(recorded, "/")
}

// fromProjectLists looks up to the root of the repository around the skill. A .git of the skill's own
// does not end the search, or the skill could hide its record.
func fromProjectLists(u *unit.Unit) (records []Record) {
	for dir := u.Dir; ; dir = tree.Parent(dir) {
		root := dir
		if tree.Within(u.Repo, dir) {
			root = u.Repo
		}
		list := readRecords(u.Tree, root, tree.Join(dir, ProjectList), ProjectList)
		records = append(records, fromList(u, list, ProjectList)...)
		if dir == "." || dir != u.Dir && unit.IsRepository(u.Tree, dir) {
			return records
		}
	}
}

// fromUserLists speaks only for a skill in one of the user's own folders, as the list goes by name alone.
func fromUserLists(u *unit.Unit, user User) (records []Record) {
	folder := unit.HostFolder(u.Dir)
	if above := path.Dir(path.Dir(folder)); folder == "" || user.Home == "" ||
		above != user.Home && above != path.Join(user.Home, ".config") {
		return nil
	}
	if user.StateHome != "" {
		records = fromList(u, readRecords(u.Tree, ".", path.Join(user.StateHome, "skills", UserList), UserList), UserList)
	}
	list := readRecords(u.Tree, ".", path.Join(user.Home, ".agents", UserList), UserList)
	return append(records, fromList(u, list, UserList)...)
}

// fromList reads a list of "npx skills" or "gh skill". It has the skill under its name, which the skill
// can change, so its folder's name counts too.
func fromList(u *unit.Unit, list *recordFile, kind string) []Record {
	if len(list.skills) == 0 {
		return list.failure
	}
	var records []Record
	for _, name := range []string{u.Name(), u.Folder()} {
		entry := list.skills[name]
		short, full := list.record(kind, entry.Get("source")), list.record(kind, entry.Get("sourceUrl"))
		isGitHub := entry.TextOf("sourceType") == "github"
		if isGitHub {
			short.Address = onGitHub(short.Address)
		}
		found := []Record{cmp.Or(full, short)}
		// Both keys count where they disagree. OWNER/REPO beside the URL of another host is that host's.
		isElsewhere := !strings.HasPrefix(Normal(full.Address), "github.com/") &&
			strings.HasSuffix(Normal(full.Address), "/"+strings.ToLower(entry.TextOf("source")))
		if strings.Contains(short.Address, "://") && Normal(short.Address) != Normal(found[0].Address) && !isElsewhere {
			found = append(found, short)
		}
		for _, r := range found {
			r.IsRegistry, r.Folder = entry.TextOf("sourceType") == "well-known", folderOf(entry.TextOf("skillPath"))
			r.Version = cmp.Or(entry.TextOf("skillFolderHash"), entry.TextOf("computedHash"))
			records = append(records, r)
		}
	}
	return records
}

// fromClawHub reads what its installer leaves in a skill or else what the site adds to a download. Only
// the first names the owner; the second has an id.
func fromClawHub(u *unit.Unit) []Record {
	read := func(name string) *recordFile { return readRecords(u.Tree, u.Repo, tree.Join(u.Dir, name), ClawHub) }
	meta := read("_meta.json")
	for _, file := range []*recordFile{read(".clawhub/origin.json"), read(".clawdhub/origin.json"), meta} {
		// Other tools have a _meta.json too, so one that cannot be read says nothing.
		if file.failure != nil && file != meta {
			return file.failure
		}
		r := file.record(ClawHub, file.Get("slug"))
		if r.Version = cmp.Or(file.TextOf("installedVersion"), file.TextOf("version")); r.Address == "" || r.Version == "" {
			continue
		}
		name := clawhub.Name{Owner: strings.TrimPrefix(file.TextOf("ownerHandle"), "@"), Slug: r.Address}
		r.Address, r.Published, r.IsRegistry = cmp.Or(file.TextOf("registry"), clawhub.DefaultSite), name.String(), true
		name.Owner = cmp.Or(name.Owner, meta.TextOf("ownerId"))
		r.Origin = Normal(Normal(r.Address) + "/" + name.String())
		return []Record{r}
	}
	return nil
}

func pluginRoot(u *unit.Unit) string {
	if u.Kind == unit.Plugin {
		return u.Dir
	}
	return u.Plugin
}

// fromPluginInstall speaks for a plugin and for all that is in it.
func fromPluginInstall(u *unit.Unit) (records []Record) {
	// Claude Code keeps its copies in plugins/cache/MARKETPLACE/PLUGIN/VERSION.
	if above, below, isCached := strings.Cut("/"+u.Dir, "/plugins/cache/"); isCached && strings.Count(below, "/") >= 2 {
		parts := strings.Split(below, "/")
		known := readRecords(u.Tree, ".", (above + "/plugins/known_marketplaces.json")[1:], Marketplace)
		source := known.Get(parts[0], "source")
		r := cmp.Or(known.record(Marketplace, source.Get("repo")), known.record(Marketplace, source.Get("url")),
			known.record(Marketplace, source.Get("path")))
		if r.Version = parts[2]; source.Get("repo").Exists() {
			r.Address = onGitHub(r.Address)
		}
		records = append(append(records, r), known.failure...)
	}
	if root := pluginRoot(u); root != "" {
		install := readRecords(u.Tree, u.Repo, tree.Join(root, ".gemini-extension-install.json"), Gemini)
		r := install.record(Gemini, install.Get("source"))
		r.Version = cmp.Or(install.TextOf("releaseTag"), install.TextOf("ref"))
		records = append(append(records, r), install.failure...)
	}
	return records
}

func fromManifest(u *unit.Unit) []Record {
	root := pluginRoot(u)
	if root == "" {
		return nil
	}
	manifest := readRecords(u.Tree, u.Repo, tree.Join(root, ".claude-plugin/plugin.json"), Manifest)
	r := manifest.record(Manifest, manifest.Get("repository"))
	r.Address, r.Version = onGitHub(r.Address), manifest.TextOf("version")
	return []Record{r}
}
