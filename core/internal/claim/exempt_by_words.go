package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/prose"
)

const (
	// reachWords is how many words may stand between a cue and its path.
	reachWords = 7
	// closeWords is that reach for a path that looks like the skill's own.
	closeWords = 3
)

// clause is the words around a path. Nothing outside its sentence, lead-in and heading is among them.
type clause struct {
	// lead and tail are its own clause, and before and after its whole sentence.
	lead, tail, before, after prose.Words
	leadIn, heading           prose.Words
	// governing is the lead or, for a path that opens a list item, the lead-in.
	governing               prose.Words
	bytesBefore, bytesAfter int
	context                 *prose.Context
}

func (m *Mention) words() *clause {
	if m.clause != nil {
		return m.clause
	}
	c := &clause{}
	if m.clause = c; m.block < 0 {
		return c
	}
	c.context = m.page.prose.Around(m.Span)
	before, after := c.context.Before, c.context.After
	c.bytesBefore, c.bytesAfter = len(before), len(after)
	c.before, c.lead = wordsOf(before), wordsOf(prose.LastClause(before))
	c.after, c.tail = wordsOf(after), wordsOf(prose.FirstClause(after))
	c.heading, c.governing = wordsOf(c.context.Heading()), c.lead
	if leadIn := wordsOf(c.context.LeadIn()); slices.Equal(leadIn.Last(1), prose.Words{":"}) {
		c.leadIn = leadIn
	}
	if len(c.lead) == 0 && m.InSentence() {
		c.governing = c.leadIn
	}
	return c
}

// wordsOf leaves out paths, or "references/output.md" would read as a cue.
func wordsOf(text string) prose.Words {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' || r == '(' || r == '`' })
	return prose.WordsOf(strings.Join(slices.DeleteFunc(fields, func(field string) bool {
		return strings.Contains(field, "/") && !strings.ContainsFunc(field, prose.IsUnspaced)
	}), " "))
}

// looksBundled reports whether the path is one that a user's project would hardly have, so that only
// the words right beside it can say that it is not shipped.
func (m *Mention) looksBundled() bool {
	top := m.topFolder()
	return top == "references" && m.isMarkdown() ||
		top == "scripts" && scriptExtensions.has(path.Ext(m.Path)) && (m.origin != fromHere || m.page.hasFolder(top))
}

// near returns the last of some words that stand before the path, as far as a cue reaches.
func (m *Mention) near(words prose.Words) prose.Words {
	if m.looksBundled() {
		return words.Last(closeWords)
	}
	return words.Last(reachWords)
}

// isPointedTo reports whether the reader is told to read or use the path.
func (m *Mention) isPointedTo() bool {
	// Outside its comments, a command's "run" or "load" is not addressed to the reader.
	if before, _ := m.around(); m.setting == inShell && !isComment(before) || m.setting == inCodeSpan && before != "" {
		return m.role() == roleRead
	}
	words := m.words().governing.Last(reachWords)
	return pointers.LastIndex(words) > writingVerbs.LastIndex(words) || !m.InSentence() && m.role() == roleRead
}

// followsReadingVerb reports whether "see", "read" or the like stands right before the path.
func (m *Mention) followsReadingVerb() bool { return readingVerbs.Ends(m.words().governing) }

// isLabelled recognises "Script: `scripts/a.py`".
func (m *Mention) isLabelled() bool {
	return m.InSentence() && slices.Contains(m.words().lead.Last(1), ":")
}

func (m *Mention) followsRunningVerb() bool { return runningVerbs.Ends(m.words().lead) }

// IsOutput reports whether the text has the path written rather than read.
func (m *Mention) IsOutput() bool {
	switch role := m.role(); {
	case role == roleWritten:
		return true
	case m.IsLink || role == roleRead || m.setting == inShell || m.setting == inProgram || m.isCommand():
		return false
	}
	c := m.words()
	if writtenAfter.In(c.tail.First(closeWords + 1)) {
		return true
	}
	words := c.governing.Last(reachWords)
	verb := writingVerbs.LastIndex(words)
	switch {
	case verb < 0:
		return !m.looksBundled() && m.isEntry() && outputHeadings.In(c.heading)
	case m.isPointedTo() || toolCues.In(words[verb:]) && !destinations.Ends(words):
		return false
	}
	// In "Create a chart: scripts/chart.py" the verb has another object.
	return !m.looksBundled() || writingVerbs.Ends(words) || destinations.Ends(words)
}

// isWrittenAnywhere reports whether any mention of the path has it written, or gives its content.
func (m *Mention) isWrittenAnywhere() bool {
	p := m.page
	if p.written == nil {
		p.written, p.missing = map[string]bool{}, map[string][]*Mention{}
		for _, other := range p.mentions {
			if !other.Exists() && other.block >= 0 {
				p.missing[other.Path] = append(p.missing[other.Path], other)
			}
		}
	}
	if _, isKnown := p.written[m.Path]; !isKnown {
		p.written[m.Path] = slices.ContainsFunc(p.missing[m.Path], func(other *Mention) bool {
			return other.IsOutput() || other.labelsCode()
		})
	}
	// No user's project has a references folder, so there each mention is judged alone.
	return p.written[m.Path] && (m.topFolder() != "references" || !m.isPointedTo())
}

// IsForbidden reports whether the text rules the path out, or says that it is gone.
func (m *Mention) IsForbidden() bool {
	c := m.words()
	if pastOrPlannedHeadings.In(c.heading) {
		return true
	}
	lead := c.lead
	if at := pointers.LastIndex(lead); at > 0 && m.isPointedTo() {
		// Only what governs the pointer counts: in "if it is not clear see x" the file is still promised.
		lead = lead[max(0, at-2):]
	}
	lead = m.near(lead)
	return m.InSentence() && (prose.Forbids(lead) || removalCues.In(lead) ||
		!m.isPointedTo() && !m.isEntry() && removalCues.In(c.tail.First(closeWords)) ||
		slices.Contains(c.tail.First(1), "was") && removalCues.In(c.tail.First(2)))
}

// IsOptional reports whether the text allows that the path is absent.
func (m *Mention) IsOptional() bool {
	c := m.words()
	if c.context == nil {
		return false
	}
	return mayBeAbsent.In(c.before) || mayBeAbsent.In(c.after) || mayBeAbsent.In(c.leadIn) ||
		slices.Equal(c.tail, prose.Words{"optional"}) || c.context.IsConditional() && !m.isPointedTo() && !m.isCommand()
}

// IsExample reports whether the text gives the path as an illustration.
func (m *Mention) IsExample() bool {
	c := m.words()
	if m.origin != fromHere || m.setting == inShell || m.followsReadingVerb() || c.context == nil {
		return false
	}
	if m.looksBundled() && (m.isPointedTo() || m.isCommand()) {
		return examples.Ends(c.governing)
	}
	isQuoted := strings.Count(c.context.Before, `"`)%2 == 1 && m.InSentence() && !m.isCommand()
	return isQuoted || slices.Contains(c.tail.First(2), "would") || examples.In(c.lead) ||
		examples.In(c.governing.Last(closeWords))
}

// isAuthoringExample reports whether the folder's name says that the skill is about writing skills,
// and so full of paths in imaginary ones. What it runs or reads from a folder that it has is its own.
func (m *Mention) isAuthoringExample() bool {
	name := prose.WordsOf(strings.ReplaceAll(m.page.owner.Folder(), "-", " "))
	isOwn := m.origin != fromPlugin && m.page.hasFolder(m.topFolder()) &&
		(m.setting == inShell && m.isCommand() || m.followsReadingVerb()) || m.listedAmongFiles() != ""
	return authoredThings.In(name) && authoringWords.In(name) && !isOwn
}

// belongsElsewhere reports whether the text gives the path to the user's project or to another repository.
func (m *Mention) belongsElsewhere() bool {
	c := m.words()
	if m.origin != fromHere {
		return false
	}
	if otherOwners.Ends(c.governing) {
		return true
	}
	if m.page.hasFolder(m.topFolder()) || m.looksBundled() {
		return false
	}
	// "Your" also owns what is not a path, so further off it takes a phrase.
	namesOwner := func(words prose.Words) bool {
		for i := range words {
			if otherOwners.At(words, i) > 1 || i > 0 && words[i-1] == "in" && otherOwners.At(words, i) > 0 {
				return true
			}
		}
		return false
	}
	return namesOwner(c.before) || namesOwner(c.after) || namesOwner(c.leadIn)
}

// isSampleCode reports whether the path is in a program, a sample of Markdown or a tool's output,
// and no comment there sends the reader to it.
func (m *Mention) isSampleCode() bool {
	before, after := m.around()
	if len(after) > 1 && after[0] == ':' && '0' <= after[1] && after[1] <= '9' {
		return !m.InSentence()
	}
	if strings.ContainsAny(before, "├└") {
		return m.listedAmongFiles() == ""
	}
	if m.setting < inSample || m.setting == inProgram && isComment(before) && m.followsReadingVerb() {
		return false
	}
	return !m.page.hasFolder(m.topFolder()) || !m.IsInterpreted()
}

func (m *Mention) hasDummyName() bool {
	return dummyNames.has(strings.ToLower(stem(path.Base(m.Path)))) && !m.followsReadingVerb() && !m.isCommand()
}

func (m *Mention) isPlaceholder() bool {
	_, after := m.around()
	return m.Path == "" || containsAny(m.Path, ".md/", ".py/", ".sh/") || isPlaceholder(m.Path) ||
		strings.HasPrefix(after, "(") && m.isFolder() || strings.HasPrefix(after, "()")
}

// hasFillIn reports whether a path has a part that is marked as one to fill in.
func hasFillIn(name string) bool {
	return strings.ContainsAny(name, "<>{}[]*?$…%\\^") ||
		containsAny(name, "...", "YYYY", "NNN", "XX", "xxx", "-X.", "path/to") ||
		strings.Contains(name, "N.") && strings.ToLower(name) == strings.Replace(name, "N.", "n.", 1) // "phaseN.md"
}

func isPlaceholder(name string) bool {
	return hasFillIn(name) || slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool {
		first, _, isCompound := strings.Cut(strings.ReplaceAll(part, "_", "-"), "-")
		return placeholderParts.has(stem(part)) || isCompound && (first == "my" || first == "your")
	})
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
