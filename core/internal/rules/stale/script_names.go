package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// mayNameScript spares the parsing of a page that has no script within reach. A skill for any project
// reaches its own scripts, and others only by a path that leaves its folder.
func mayNameScript(u *unit.Unit, file *unit.File) bool {
	if u.Kind != unit.Skill || resolve.IsProjects(u.Location) || mayLeadToScript(file, "../") ||
		mayLeadToScript(file, "_ROOT") {
		return true
	}
	type scriptsKey struct{}
	scripts := unit.Memo(u, scriptsKey{}, func() []*unit.File {
		return slices.DeleteFunc(slices.Clone(u.Files()), func(own *unit.File) bool { return !mayBeScript(own.Name) })
	})
	return len(scripts) > maxPrefilter || slices.ContainsFunc(scripts, func(script *unit.File) bool {
		return literal.Contains(file.Text().Text, path.Base(script.Name)) &&
			(script.Target.Kind != tree.File || scriptAt(u, script.Target.Path).isCheckable())
	})
}

// mayLeadToScript reports whether a page has a path that goes on, after a given way out of the skill,
// with a name in one of the folders above the page, and that is not a Markdown file's.
func mayLeadToScript(file *unit.File, wayOut string) bool {
	for text := file.Text().Text; ; {
		at := literal.Index(text, wayOut)
		if at < 0 {
			return false
		}
		end := len(text)
		if length := strings.IndexAny(text[at:], " \t\n`'()#|;&,"); length >= 0 {
			end = at + length
		}
		_, rest, _ := strings.Cut(strings.TrimRight(text[at:end], `".:?*\`), "/")
		first, _, _ := strings.Cut(path.Clean("/" + rest)[1:], "/")
		if text = text[end:]; path.Ext(rest) != ".md" && (file.IsLink || resolve.IsAbove(file.Spot, first)) {
			return true
		}
	}
}

func mayBeScript(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return command.LanguageNamed(extension) != "" || literal.InList("rb go php pl", extension) ||
		extension == "" && strings.Contains(name, "/")
}
