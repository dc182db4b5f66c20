package guard

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
)

// isSetting reports a guard that a host enforces, and so finds only in its own place.
func isSetting(f profile.Fact) bool { return f.Kind == Invocation || f.Kind == DeniedTool }

// setting is such a guard, together with its file.
type setting struct {
	identity
	path string
}

func settingOf(f profile.Fact) setting { return setting{identityOf(f), f.Path} }

// ownerOf returns the agent or command that a setting restrains, or "" for the unit itself.
func ownerOf(f profile.Fact) string {
	if IsComponent(f.Path) {
		return f.Path
	}
	return ""
}

// lostSettings returns the old settings that the same skill, agent or command no longer has.
func (c Change) lostSettings() map[setting]bool {
	present := map[string][]profile.Fact{}
	for _, f := range profile.Where(c.New.Guards, isSetting) {
		present[ownerOf(f)] = append(present[ownerOf(f)], f)
	}
	// A setting goes with the agent or command that it restrained.
	old := profile.Where(c.Old.Guards, func(f profile.Fact) bool {
		return isSetting(f) && (!c.Files.IsRemoved(f.Path) || f.Kind == Invocation && ownerOf(f) == "")
	})
	lost := map[setting]bool{}
	for _, before := range profile.GroupBy(old, ownerOf) {
		now := present[ownerOf(before[0])]
		isThere := count(now)
		uncovered := grant.Uncovered(profile.OfKind(before, DeniedTool), profile.OfKind(now, DeniedTool))
		isAllowed := profile.SetOf(profile.Details(uncovered))
		for _, f := range before {
			lost[settingOf(f)] = isThere[identityOf(f)] == 0 && (f.Kind == Invocation || isAllowed[f.Detail])
		}
	}
	return lost
}

// readFrontmatter goes by lines, since lenient hosts honour these keys even where the YAML is broken.
func (r *pageReader) readFrontmatter() {
	last := map[string]frontmatter.Entry{}
	for _, entry := range r.Front.Entries {
		last[entry.Key] = entry
	}
	manual := last["disable-model-invocation"]
	value, _, _ := strings.Cut(r.source.Slice(manual.Value), "#")
	if slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(strings.Trim(value, "\"' \n"))) {
		r.Guards = append(r.Guards, r.fact(Invocation, "", manual.KeySpan.Start, manual.Key+": true"))
	}
	for _, key := range []string{"disallowed-tools", "disallowedTools"} {
		denied := last[key]
		for _, tool := range toolEntry().FindAllString(r.source.Slice(denied.Value), -1) {
			r.Guards = append(r.Guards, r.fact(DeniedTool, capability.Excerpt(tool), denied.KeySpan.Start, key+": "+tool))
		}
	}
}

var toolEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w[\w*-]*(?:\([^)]*\))?`) })

// readCodexPolicy finds Codex's counterpart of disable-model-invocation.
func (f *finder) readCodexPolicy() {
	at := 0
	for text := range strings.Lines(f.source.Text) {
		if fields := strings.Fields(text); len(fields) > 1 && fields[0] == "allow_implicit_invocation:" &&
			fields[1] == "false" {
			f.Guards = append(f.Guards, f.fact(Invocation, "", at, "allow_implicit_invocation: false"))
		}
		at += len(text)
	}
}
