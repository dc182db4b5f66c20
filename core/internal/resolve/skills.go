package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// SkillName is a word that a page may mean as the name of a skill, a command or an agent.
type SkillName struct {
	Span diag.Span
	Text string
	// IsCalledSkill tells that it is set off as a name, with the word "skill" right beside it.
	IsCalledSkill bool
	// IsInvoked tells that it is written as a user calls it: "/name", "$name" or "plugin:name".
	IsInvoked bool
	// Plugin is what stands before its colon, if it has one.
	Plugin string
}

// skillWords mean "skill" or "agent".
var skillWords = []string{"skill", "Skill", "SKILL", "agent", "Agent", "技能", "スキル", "스킬"}

// HasSkillWord reports whether text has the word "skill" or "agent", in any of the languages known.
func HasSkillWord(text string) bool {
	return slices.ContainsFunc(skillWords, func(word string) bool { return strings.Contains(text, word) })
}

// SkillNames returns the words of a page's prose that stand as the name of a skill would. One with a
// hyphen needs any sign of that, and any other word needs "skill" beside it.
func SkillNames(u *unit.Unit, file *unit.File) []SkillName {
	doc := file.Markdown()
	if doc == nil {
		return nil
	}
	text, page := file.Text().Text, Page(u, file)
	family, _, _ := strings.Cut(u.Folder(), "-")
	var names []SkillName
	for i := range doc.Blocks {
		block := &doc.Blocks[i]
		if block.Kind != markdown.Paragraph && block.Kind != markdown.Heading {
			continue
		}
		for at := block.Content.Start; at < block.Content.End; at++ {
			span := diag.Span{Start: at, End: at + nameLength(text[at:block.Content.End])}
			if at = span.End; !mayBeName(text, span) {
				continue
			}
			name, isSetOff, ok := readName(text, span)
			if !ok || !isSetOff && isOneOfAKind(text[:span.Start]) {
				continue
			}
			isHyphenated := strings.Contains(name.Text, "-")
			isAmongSkills := func() bool {
				return isSetOff && u.Kind == unit.Skill && strings.HasPrefix(name.Text, family+"-") ||
					(isSetOff || startsItem(text, span)) && speaksOfSkills(page, span)
			}
			if name.IsCalledSkill || isHyphenated && (name.IsInvoked || isFollowedBySkill(text[span.End:]) || isAmongSkills()) {
				names = append(names, name)
			}
		}
	}
	return names
}

// mayBeName passes over the ordinary words, which have no hyphen and no sign before them.
func mayBeName(text string, span diag.Span) bool {
	if span.Len() < len("abc") || span.Start == 0 {
		return false
	}
	word, before := text[span.Start:span.End], text[span.Start-1]
	return (before != ' ' && strings.IndexByte("`*/$:", before) >= 0 || strings.Contains(word, "-")) && IsPlainName(word)
}

// readName reads a word that is no part of a path, an address or a longer piece of code.
func readName(text string, span diag.Span) (name SkillName, isSetOff, ok bool) {
	name = SkillName{Span: span, Text: text[span.Start:span.End]}
	before, after := text[:span.Start], text[span.End:]
	if strings.HasPrefix(after, "/") || strings.HasPrefix(after, ":") && nameLength(after[1:]) > 0 ||
		strings.HasPrefix(after, ".") && nameLength(after[1:]) > 0 {
		return name, false, false
	}
	if strings.HasPrefix(strings.TrimLeft(after[:min(len(after), len("**]("))], "`*"), "](") {
		return name, false, false // A link's target says what its text means.
	}
	if plugin, found := strings.CutSuffix(before, ":"); found {
		before = strings.TrimRightFunc(plugin, func(r rune) bool { return r < 0x80 && nameLength(string(r)) == 1 })
		name.IsInvoked, name.Plugin = before != plugin, plugin[len(before):]
	}
	if strings.HasSuffix(before, "/") || strings.HasSuffix(before, "$") {
		before, name.IsInvoked = before[:len(before)-1], true
	}
	last := before[max(len(before)-1, 0):]
	if last != "" && last[0] < 0x80 && !strings.ContainsAny(last, " \n`*[(|\"") {
		return name, false, false
	}
	isSetOff = last == "`" && strings.HasPrefix(after, "`") || last == "*" && strings.HasPrefix(after, "**")
	lead := strings.ToLower(strings.TrimRight(before[max(len(before)-len("skill **"), 0):], "`*[ "))
	name.IsCalledSkill = isSetOff && (isFollowedBySkill(after) || strings.HasSuffix(lead, "skill"))
	return name, isSetOff, true
}

func isFollowedBySkill(after string) bool {
	after = strings.TrimLeft(after[:min(len(after), len("`** スキル."))], "`*] ")
	return slices.ContainsFunc([]string{"skill", "Skill", "技能", "スキル", "스킬"}, func(word string) bool {
		rest, found := strings.CutPrefix(after, word)
		return found && nameLength(rest) == 0
	})
}

// isOneOfAKind reports whether text ends as it does before "any code-review skill", which names none.
func isOneOfAKind(before string) bool {
	before = strings.ToLower(before[max(len(before)-len(" another "), 0):])
	return slices.ContainsFunc([]string{" a ", " an ", " any ", " every ", " each ", " another "}, func(word string) bool {
		return strings.HasSuffix(strings.ReplaceAll(before, "\n", " "), word)
	})
}

// startsItem reports whether a word is the first of a list item or a table cell.
func startsItem(text string, span diag.Span) bool {
	before := text[:span.Start]
	return strings.HasSuffix(before, "- ") || strings.HasSuffix(before, "| ") ||
		strings.HasSuffix(before, "* ") && !strings.HasSuffix(before, "** ")
}

// handOver sends the reader on to something else that can be called.
var handOver = prose.NewPhrases("hand over|hand off|handoff|delegate|invoke|see also|related")

func speaksOfSkills(page *prose.Page, span diag.Span) bool {
	c := page.Around(span)
	around := strings.Join([]string{c.Before, c.After, c.Column, c.Heading(), c.LeadIn()}, " ")
	return HasSkillWord(around) || handOver.In(prose.WordsOf(around))
}

// HasSkill reports whether a name may stand for something in a unit's repository: a skill, a command,
// an agent, or any other folder or program of that name.
func HasSkill(u *unit.Location, name string) bool {
	isSkill := func(dir string) bool { return Exists(u.Tree, u.Repo, tree.Join(dir, unit.SkillFile)) }
	if name == u.Folder() || u.Dir != u.Repo && isSkill(tree.Join(tree.Parent(u.Dir), name)) {
		return true
	}
	return slices.ContainsFunc(Named(u.Tree, u.Repo, name), func(found string) bool {
		// A removed skill may leave its folder behind, empty or with files that git ignores.
		if entry, _ := u.Tree.Lookup(tree.Parent(found), name); !entry.Type.IsDir() || isSkill(found) {
			return true
		}
		entries, _ := u.Tree.List(found)
		return len(entries) > 0 && path.Base(tree.Parent(found)) != "skills"
	}) || slices.ContainsFunc(Named(u.Tree, u.Repo, name+".md", name+".toml", name+".agent.md"), func(file string) bool {
		return IsCommandOrAgent(u.Repo, file)
	})
}

// IsCommandOrAgent reports whether a file lies where those that define commands and agents do.
func IsCommandOrAgent(repo, file string) bool {
	folders := strings.Split(tree.Rel(repo, tree.Parent(file)), "/")
	return slices.Contains(folders, "commands") || slices.Contains(folders, "agents")
}

// IsDeclaredName reports whether a skill of the repository has a name in its frontmatter.
func IsDeclaredName(u *unit.Location, name string) bool {
	type namesKey string
	return tree.Cached(u.Tree, namesKey(u.Repo), func() map[string]bool {
		names := map[string]bool{}
		for _, file := range Named(u.Tree, u.Repo, unit.SkillFile) {
			names[NameAt(u, file)] = true
		}
		return names
	})[name]
}

// NameAt returns the name of the skill, command or agent that a file defines, or "" if it is none.
func NameAt(u *unit.Location, file string) string {
	if path.Base(file) != unit.SkillFile {
		if !IsCommandOrAgent(u.Repo, file) {
			return ""
		}
		return strings.TrimSuffix(path.Base(file), path.Ext(file))
	}
	if name := frontmatter.Parse(Text(u.Tree, u.Repo, file)).Text("name"); IsPlainName(name) {
		return strings.Clone(name)
	}
	return path.Base(tree.Parent(file))
}
