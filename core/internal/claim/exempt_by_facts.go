package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// isInEmptyFolder reports whether the nearest folder on the path ships with nothing but a .gitkeep or the like.
func (m *Mention) isInEmptyFolder() bool {
	p := m.page
	for folder := path.Dir(path.Clean(m.Path)); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if target := p.at(p.dir, folder); target.Kind == tree.Dir {
			entries, _ := p.tree.List(target.Path)
			return len(entries) > 0 && !slices.ContainsFunc(entries, func(e tree.Entry) bool { return e.Name[0] != '.' })
		}
	}
	return false
}

// hasTemplate reports whether the skill ships something to make the file from: the same path among
// its templates, or a copy such as "config.example.json".
func (m *Mention) hasTemplate() bool {
	p := m.page
	moved := p.moved(m.Path)
	if m.origin == fromHere && firstPart(moved) != m.topFolder() && isTemplate(moved) && !m.followsReadingVerb() {
		return true
	}
	name, extension := path.Base(m.Path), path.Ext(m.Path)
	return slices.ContainsFunc([]string{".example", ".sample", ".template"}, func(mark string) bool {
		return p.moved(name+mark) != "" || p.moved(stem(name)+mark+extension) != ""
	})
}

// resolvesAfterCd reports whether the path exists from a folder that a command of the page changes to.
func (m *Mention) resolvesAfterCd() bool {
	p := m.page
	return m.origin == fromHere && slices.ContainsFunc(p.commandsOf("cd"), func(cd *command.Command) bool {
		// The folder may be written from anywhere, so any of its endings will do.
		for folder, more := cd.Operand(0), true; more && folder != ""; _, folder, more = strings.Cut(folder, "/") {
			if name := folder + "/" + m.Path; p.at(p.dir, name).Exists() || p.fromAbove(name).Exists() {
				return true
			}
		}
		return false
	})
}

// resolvesFromVariable reports whether the page sets the path's variable to a folder of the skill that has the file.
func (m *Mention) resolvesFromVariable() bool {
	p := m.page
	_, value, isSet := strings.Cut(p.text, strings.Trim(firstPart(m.Text), `"${}`)+"=")
	value, _, _ = strings.Cut(value, "\n")
	folder, isBelow := strings.CutSuffix(p.moved(m.Path), "/"+m.Path)
	return m.origin == fromSkill && isSet && isBelow && strings.Contains(value, "/"+folder)
}

// isInCheckout reports whether the reader has been sent to another folder, or to a clone of some
// repository, before coming to the path.
func (m *Mention) isInCheckout() bool {
	p := m.page
	if m.origin != fromHere || m.topFolder() == "references" {
		return false
	}
	if c := m.use().command; c != nil && c.Folder != "" && !p.isOwnFolder(c.Folder) {
		return true
	}
	return p.firstClone() < m.Span.Start
}

// firstClone returns where a command first clones a repository, or a sentence puts a path in a clone.
func (p *page) firstClone() int {
	type cloneKey string
	return unit.Memo(p.owner, cloneKey(p.file.Path), func() int {
		first := len(p.text)
		for _, c := range slices.Concat(p.commandsOf("git"), p.commandsOf("gh")) {
			if c.Operand(0) == "clone" || c.Operand(1) == "clone" {
				first = min(first, c.Span.Start)
			}
		}
		for _, m := range p.mentions {
			if m.topFolder() == "scripts" && m.InSentence() && clones.In(m.words().after) {
				return min(first, m.Span.Start)
			}
		}
		return first
	})
}

// isAmongProjectCommands reports whether the path's fence builds, tests or deploys the user's
// project, and runs nothing that the skill has.
func (m *Mention) isAmongProjectCommands() bool {
	if m.origin != fromHere || m.setting != inShell || m.role() == roleNone {
		return false
	}
	type fenceKey struct {
		file  string
		block int
	}
	p := m.page
	return unit.Memo(p.owner, fenceKey{p.file.Path, m.block}, func() bool {
		tools := map[string]bool{}
		for _, use := range p.uses[p.doc.Blocks[m.block].Span] {
			if script, runs := use.command.Script(); runs && p.at(p.dir, script.Text).Exists() {
				return false
			}
			if c := use.command; projectTools.has(c.Program) && c.Operand(0) != "install" {
				tools[c.Program] = true
			}
		}
		return len(tools) > 1 || len(tools) == 1 && !p.hasFolder("scripts")
	})
}

// isOwnFolder reports whether the operand of a cd leads to the skill itself.
func (p *page) isOwnFolder(folder string) bool {
	from, rest, _ := splitOrigin(strings.TrimRight(folder, "/") + "/")
	return rest == "" && from == fromSkill || p.isOwnName(path.Base(folder))
}

// labelsCode reports whether the path is the caption of a listing: the comment that opens it, or
// the heading or line just above it.
func (m *Mention) labelsCode() bool {
	p, c := m.page, m.words()
	if !m.InSentence() {
		before, _ := m.around()
		return isComment(before) && len(c.lead) <= len([]string{"file", ":"}) && !m.isPointedTo() && len(c.tail) == 0
	}
	if len(c.tail) > 1 || m.isPointedTo() || m.block+1 == len(p.doc.Blocks) {
		return false
	}
	next := &p.doc.Blocks[m.block+1]
	if next.Kind != markdown.Code || p.doc.Blocks[m.block].Content.End-m.Span.End > len("`**):") {
		return false
	}
	language := command.LanguageOfFile(m.Path)
	isSameLanguage := "."+next.Language == path.Ext(m.Path) ||
		language != "" && language == command.LanguageNamed(next.Language)
	code := p.text[next.Content.Start:next.Content.End]
	// A block that names the file shows how to use it.
	return isSameLanguage && !strings.Contains(code, stem(path.Base(m.Path))) || strings.HasPrefix(code, "#!")
}

func isComment(before string) bool {
	return strings.HasPrefix(strings.TrimSpace(before), "#") || strings.Contains(before, " # ") ||
		strings.Contains(before, "// ")
}

// isInstalledByScript reports whether the path exists from a folder above the skill whose install
// script names both the skill and the path's folder.
func (m *Mention) isInstalledByScript() bool {
	p := m.page
	for dir := p.dir; m.origin != fromHere && dir != p.repo && dir != "."; {
		if dir = tree.Parent(dir); !p.at(dir, m.Path).Exists() {
			continue
		}
		if script := p.at(dir, "install.sh"); script.Kind == tree.File {
			file, copies := p.owner.File(script.Path), false
			p.owner.With(file, func() {
				source := file.Text()
				copies = source != nil && strings.Contains(source.Text, p.owner.Folder()) &&
					strings.Contains(source.Text, firstPart(m.Path))
			})
			return copies
		}
	}
	return false
}

// isInstalledOrPrivate recognises what is never shipped: a file such as .env, or one in node_modules
// or a build folder.
func (m *Mention) isInstalledOrPrivate() bool {
	parts := strings.Split(m.Path, "/")
	return strings.HasPrefix(path.Base(m.Path), ".") || strings.Contains(m.Path, ".local.") ||
		!sourceExtensions.has(path.Ext(m.Path)) && slices.ContainsFunc(parts, generatedFolders.has) ||
		slices.ContainsFunc(parts, unit.PassedOver)
}

// isInNamedSkill reports whether the text gives the path to another skill, which has it or is not
// in the repository.
func (m *Mention) isInNamedSkill() bool {
	p := m.page
	if !m.isOwnPath() {
		return false
	}
	if first, rest, _ := strings.Cut(m.Path, "/"); !bundleFolders.has(first) && first != ".." &&
		p.inSkillNamed(first, rest) != "" {
		return true
	}
	isHolder := func(name string) bool {
		return p.owner.HasSkillNamed(name) && !p.isOwnName(name) && p.inSkillNamed(name, m.Path) != ""
	}
	// An everyday word names a skill only close to the path.
	blocks := p.doc.Blocks
	nearby := max(blocks[max(m.block-1, 0)].Span.Start, m.Span.Start-prose.Reach)
	section := max(blocks[max(p.prose.HeadingBlock(m.block), 0)].Span.Start, m.Span.Start-10*prose.Reach)
	end := max(m.Span.End, min(blocks[m.block].Span.End, m.Span.End+prose.Reach))
	return m.origin == fromHere && slices.ContainsFunc(prose.Names(p.text[nearby:end]), isHolder) ||
		slices.ContainsFunc(prose.Names(p.text[section:end]), func(name string) bool {
			return strings.Contains(name, "-") && isHolder(name)
		}) || m.isInAbsentSkill()
}

// isInAbsentSkill reports whether the path's sentence names a skill that the repository lacks.
func (m *Mention) isInAbsentSkill() bool {
	p, c := m.page, m.words()
	skills := prose.SkillsIn(p.text[m.Span.Start-c.bytesBefore : m.Span.End+c.bytesAfter])
	return m.origin == fromHere && slices.ContainsFunc(skills, func(name string) bool {
		return !p.isOwnName(name) && p.inSkillNamed(name, "") == ""
	})
}
