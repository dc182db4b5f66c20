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

// mayNameScript spares the parsing of a page that has no script within reach. What is published for any
// project may name its own scripts in any way, and needs a path for the others.
func mayNameScript(u *unit.Unit, file *unit.File) bool {
	return resolve.IsProjects(u.Location) || u.Main.IsLink || namesOwnScript(u, file) || hasPathToScript(u, file)
}

func namesOwnScript(u *unit.Unit, file *unit.File) bool {
	type scriptsKey struct{}
	scripts := unit.Memo(u, scriptsKey{}, func() []*unit.File {
		return slices.DeleteFunc(slices.Clone(u.Files()), func(own *unit.File) bool { return !mayBeScript(own.Name) })
	})
	return len(scripts) > maxPrefilter || slices.ContainsFunc(scripts, func(script *unit.File) bool {
		return literal.Contains(file.Text().Text, path.Base(script.Name)) &&
			(script.Target.Kind != tree.File || scriptAt(u, script.Target.Path).isCheckable())
	})
}

// hasPathToScript reports whether any word with a slash leads to a script that can be checked, from the
// page's folder or one above it.
func hasPathToScript(u *unit.Unit, file *unit.File) bool {
	folders := resolve.FoldersUp(u.Repo, tree.Parent(file.Path))
	isScript := func(name string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool {
			target := u.Tree.Resolve(u.Repo, folder, name)
			return target.Kind == tree.File && scriptAt(u, target.Path).isCheckable()
		})
	}
	for text := file.Text().Text; ; {
		slash := strings.IndexByte(text, '/')
		if slash < 0 {
			return false
		}
		start, end := slash, slash
		for start > 0 && !endsPath[text[start-1]] {
			start--
		}
		for end < len(text) && !endsPath[text[end]] {
			end++
		}
		word, isAddress := strings.TrimRight(text[start:end], "."), strings.HasPrefix(text[slash:], "//")
		if !isAddress && mayBeScript(word) {
			// The first part may be a variable or a placeholder.
			first, rest, _ := strings.Cut(word, "/")
			if isScript(word) || strings.ContainsAny(first, "$_{}[]%") && isScript(rest) {
				return true
			}
		}
		text = text[end:]
	}
}

var endsPath = [256]bool{
	' ': true, '\t': true, '\n': true, '`': true, '"': true, '\'': true, '(': true, ')': true, '<': true, '>': true,
	'|': true, ';': true, '&': true, '=': true, ',': true, '\\': true,
}

func mayBeScript(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return command.LanguageNamed(extension) != "" || literal.InList("rb go php pl", extension) ||
		extension == "" && strings.Contains(name, "/")
}
