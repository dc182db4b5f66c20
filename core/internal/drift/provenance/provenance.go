// Package provenance reads what installers have recorded about where a skill or plugin came from.
// A record is only a claim: its address is shown and compared, and never contacted.
package provenance

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The kinds of record. Locks hold these names.
const (
	Frontmatter = "frontmatter"      // the metadata keys of "gh skill install"
	ProjectList = "skills-lock.json" // the project's list of "npx skills"
	UserList    = ".skill-lock.json" // the user's list of "npx skills" and "gh skill"
	ClawHub     = "clawhub"          // .clawhub/origin.json or _meta.json
	Marketplace = "marketplace"      // Claude Code's list of marketplaces, for a plugin in its cache
	Gemini      = "gemini"           // .gemini-extension-install.json
	// Manifest is a plugin's own "repository" key. Its author wrote it, not an installer.
	Manifest = "manifest"
)

// Source is the part of a record that a lock keeps.
type Source struct {
	// Origin is the address in its [Normal] form, such as "github.com/acme/skills".
	Origin string `json:"source"`
	// Folder is where the skill is in the source.
	Folder string `json:"path,omitempty"`
	// Version is a commit, a git tree, an installer's hash or a published version.
	Version string `json:"version,omitempty"`
	// Kind is one of the kinds of record.
	Kind string `json:"recorded_in"`
}

// Record is a source and the place that states it.
type Record struct {
	Source
	// Address is the source as it is written. IsRegistry tells that it serves no git.
	Address    string
	IsRegistry bool
	// Published is the skill's name on ClawHub, as OWNER/SLUG or SLUG.
	Published string
	// File is the record's path as reports show it. Line starts at 1.
	File string
	Line int
	// Unreadable, if set, is why a file of records could not be read. The source is then empty.
	Unreadable string
}

// User says where installers keep the user's own list. The zero value has none.
type User struct {
	// Home and StateHome ($XDG_STATE_HOME) are FS paths, or empty.
	Home, StateHome string
}

// Of returns all that is recorded about a unit's origin. It is never nil.
func Of(u *unit.Unit, user User) []Record {
	records := slices.Concat([]Record{}, fromClawHub(u), fromPluginInstall(u), fromManifest(u))
	if u.Kind == unit.Skill {
		records = slices.Concat(fromFrontmatter(u), fromProjectLists(u), fromUserLists(u, user), records)
	}
	kept := []Record{}
	for _, r := range records {
		r.Origin = capability.DetailOf(cmp.Or(r.Origin, Normal(r.Address)))
		r.Folder, r.Version = capability.Excerpt(r.Folder), capability.Excerpt(r.Version)
		if (r.Origin != "" || r.Unreadable != "") && !slices.Contains(kept, r) {
			kept = append(kept, r)
		}
	}
	return kept
}

// Sources returns what a lock keeps of a unit's records. It is never nil. A manifest counts only for
// the plugin itself, or a move of its repository would be told again for each of its skills.
func Sources(kind unit.Kind, records []Record) []Source {
	sources := []Source{}
	for _, r := range records {
		if r.Unreadable == "" && (r.Kind != Manifest || kind == unit.Plugin) && !slices.Contains(sources, r.Source) {
			sources = append(sources, r.Source)
		}
	}
	return sources
}

// Normal gives the spellings of one repository a single form: host and path in lower case, without
// scheme, credentials or ".git". A path on this machine stays as it is.
func Normal(address string) string {
	address = strings.TrimSpace(address)
	if short, isShort := strings.CutPrefix(address, "github:"); isShort {
		address = "github.com/" + short
	}
	if address == "" || strings.ContainsAny(address[:1], `/.~\`) || strings.Index(address, `:\`) == 1 {
		return address
	}
	if login, folder, isSSH := strings.Cut(address, ":"); isSSH && !strings.Contains(address, "://") &&
		strings.Contains(login, "@") && !strings.Contains(login, "/") {
		address = "ssh://" + login + "/" + folder
	} else if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil {
		// The question mark keeps it from matching a policy's pattern.
		return "?" + address[strings.LastIndexByte(address, '@')+1:]
	}
	host := strings.TrimSuffix(strings.ToLower(parsed.Host), ":443")
	if host == "" {
		return parsed.Path
	}
	folder := strings.ToLower(path.Clean("/" + parsed.Path))
	if host == "github.com" || host == "www.github.com" {
		// What follows OWNER/REPO is a page of that repository.
		parts := strings.SplitN(folder, "/", 4)
		host, folder = "github.com", strings.Join(parts[:min(len(parts), 3)], "/")
	}
	return host + strings.TrimSuffix(strings.TrimSuffix(folder, "/"), ".git")
}

// Origins returns the distinct origins of some sources, sorted.
func Origins(sources []Source) []string {
	var all []string
	for _, source := range sources {
		all = append(all, source.Origin)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// SameOrigins reports whether two lists name the same places, at whatever versions.
func SameOrigins(a, b []Source) bool { return slices.Equal(Origins(a), Origins(b)) }
