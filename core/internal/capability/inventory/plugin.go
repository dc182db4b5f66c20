package inventory

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// OfMember returns what one of a unit's [unit.Unit.AllFiles] can do. It is [OfFile] with the grants
// that the file has by its place: a skill's frontmatter, or a plugin's hooks, servers, agents and commands.
func OfMember(u *unit.Unit, file *unit.File) capability.Report {
	if u.Kind == unit.Skill {
		return OfFile(file, file == u.Main)
	}
	kind := u.Kind
	if kind == unit.Plugin {
		kind = u.KindOfFile(file)
	}
	report := OfFile(file, kind == unit.Agent || kind == unit.Command)
	switch {
	case kind == unit.Agent && file.Text() != nil:
		granted := OfCommands(file.Name, file.Text(), append(agentTools(file), agentServers(file)...))
		report.Evidence = append(granted.Evidence, report.Evidence...)
		report.Mentions = append(granted.Mentions, report.Mentions...)
		report.Dependencies = append(granted.Dependencies, report.Dependencies...)
	case kind == unit.Plugin && actionsOf(u)[file.Target.Path] != nil:
		report = ofSettings(file, *actionsOf(u)[file.Target.Path])
	}
	return report
}

// RoleOf returns text that, with a file's name and contents, decides what [OfMember] makes of it. A
// manifest can turn a file into a hook without changing it, so a cache needs this in its key.
func RoleOf(u *unit.Unit, file *unit.File) string {
	if u.Kind != unit.Plugin {
		return strconv.FormatBool(file == u.Main)
	}
	role := []string{u.KindOfFile(file).String()}
	if actions := actionsOf(u)[file.Target.Path]; actions != nil {
		role = append(role, "settings")
		for _, action := range *actions {
			role = append(role, string(action.Kind)+strconv.Itoa(action.Span().Start))
		}
	}
	return strings.Join(role, " ")
}

// OfEntries returns what a plugin can do because a marketplace above it says so. The paths of the
// evidence start with "../".
func OfEntries(u *unit.Unit) (report capability.Report) {
	inOrder := map[string][]plugin.Action{}
	for _, entry := range u.AsPlugin().Entries {
		file := entry.Market.Path
		if actions := actionsOf(u)[file]; actions != nil && entry.Market.Dir != u.Dir {
			if inOrder[file] == nil {
				inOrder[file] = slices.SortedStableFunc(slices.Values(*actions), func(a, b plugin.Action) int {
					return compareStart(a, b.Span().Start)
				})
			}
			first, _ := slices.BinarySearchFunc(inOrder[file], entry.Value.Span.Start, compareStart)
			end, _ := slices.BinarySearchFunc(inOrder[file], entry.Value.Span.End, compareStart)
			found := ofEntry(u, entry, inOrder[file][first:end])
			report.Evidence = append(report.Evidence, found.Evidence...)
			report.Mentions = append(report.Mentions, found.Mentions...)
		}
	}
	return report
}

func compareStart(action plugin.Action, offset int) int {
	return cmp.Compare(action.Span().Start, offset)
}

// ofEntry reads the entry's text alone, since a marketplace may list thousands of plugins.
func ofEntry(u *unit.Unit, entry *plugin.Entry, actions []plugin.Action) capability.Report {
	whole := entry.Value.Span
	entries := entriesOfAll(actions, whole.Len())
	for i := range entries {
		entries[i].Span.Start -= whole.Start
		entries[i].Span.End -= whole.Start
	}
	report := OfCommands(tree.Rel(u.Dir, entry.Market.Path), &diag.Source{Text: entry.Text()}, entries)
	for _, evidence := range [][]capability.Evidence{report.Evidence, report.Mentions} {
		for i := range evidence {
			evidence[i].Start += whole.Start
			evidence[i].End += whole.Start
			evidence[i].Line += entry.Line - 1
		}
	}
	return report
}

// actionsOf groups a plugin's actions by file. Each file of settings has a list, if only an empty one.
func actionsOf(u *unit.Unit) map[string]*[]plugin.Action {
	type actionsKey struct{}
	return unit.Memo(u, actionsKey{}, func() map[string]*[]plugin.Action {
		byFile := map[string]*[]plugin.Action{}
		for _, file := range u.AsPlugin().Settings() {
			byFile[file] = new([]plugin.Action)
		}
		for _, action := range u.AsPlugin().Actions() {
			actions := cmp.Or(byFile[action.File], new([]plugin.Action))
			*actions, byFile[action.File] = append(*actions, action), actions
		}
		return byFile
	})
}

func ofSettings(file *unit.File, actions []plugin.Action) capability.Report {
	source := file.Text()
	if source == nil {
		if textOf(file) != nil { // JSON in UTF-16 is not valid.
			return unanalysed(file, capability.ReasonSyntax)
		}
		return OfFile(file, false)
	}
	// A lenient loader may run what this reader refuses.
	root, err := jsondoc.Parse(source.Text)
	if _, isPastLimit := errors.AsType[diag.LimitError](err); isPastLimit {
		return unanalysed(file, capability.ReasonTooLarge)
	} else if err != nil {
		return unanalysed(file, capability.ReasonSyntax)
	}
	entries := append(requiredPlugins(file.Name, root), entriesOfAll(actions, len(source.Text))...)
	return OfCommands(file.Name, source, entries)
}

// Each hook repeats its event and matcher, so the size of a text does not bound that of its entries.
// They may take maxGrowth times as many bytes, up to maxEntryBytes.
const (
	maxGrowth     = 32
	maxEntryBytes = 4 * jsondoc.MaxBytes
)

// entriesOfAll returns the entries of the actions in a text of some size. Past the limit, the last
// entry marks the text as too complex.
func entriesOfAll(actions []plugin.Action, textBytes int) (entries []Entry) {
	room := min(maxGrowth*textBytes, maxEntryBytes)
	for i := range actions {
		action := &actions[i]
		if room -= len(action.Name) + action.Matcher.Span.Len() + action.Settings.Span.Len(); room < 0 {
			return append(entries,
				Entry{Mention: capability.Unanalysed, Detail: capability.ReasonTooComplex, Span: action.Span()})
		}
		entries = append(entries, entriesOf(action)...)
	}
	return entries
}

func entriesOf(action *plugin.Action) []Entry {
	settings, what := action.Settings, cmp.Or(action.Line(), action.URL.Text)
	if tool := settings.TextOf("tool"); what == "" && tool != "" {
		what = "tool " + tool
	}
	entry := Entry{
		Grant: string(action.Kind) + " " + action.Name + ": " + cmp.Or(what, settings.TextOf("type"), "prompt"),
		Shell: action.Line(), URL: action.URL.Text, Span: action.Span(),
	}
	if action.InPowerShell && action.InShell {
		entry.Shell, entry.Argv = "", []string{"pwsh", "-c", action.Line()}
	}
	entries := []Entry{entry, settingsOf(action)}
	// The host fills in ${NAME} here, which hands that variable to the server.
	for _, key := range []string{"env", "headers"} {
		for _, field := range settings.Get(key).Fields {
			if strings.Contains(field.Value.Text, "$") {
				entries = append(entries, Entry{Shell: ": " + plugin.ShellWord(field.Value.Text), Span: field.Value.Span})
			}
		}
	}
	return entries
}

// AgentPrefix starts the grants of an agent's tools.
const AgentPrefix = "agent tool "

// agentTools returns an agent's tools as grants. An agent that lists none has them all, and so has
// one whose frontmatter a host does not see or cannot parse.
func agentTools(file *unit.File) (entries []Entry) {
	text := withoutStrayBytes(file.Text().Text)
	if front := frontmatter.Parse(text); front.Fault == frontmatter.None && front.Unrepaired(text) < 0 {
		field := frontmatter.Value{Fields: front.Intended(text)}.Field("tools")
		if field != nil && field.Value.Kind != frontmatter.Null {
			for _, value := range append([]frontmatter.Value{field.Value}, field.Value.Items...) {
				for _, tool := range frontmatter.SplitTools(value.Text) {
					entries = append(entries, Entry{Grant: AgentPrefix + tool, Span: value.Span})
				}
			}
			return entries
		}
	}
	if plugin.IsReadme(file.Name) {
		return nil
	}
	return []Entry{{Grant: AgentPrefix + "*", Span: diag.Span{End: file.Text().LineAt(0).End}}}
}
