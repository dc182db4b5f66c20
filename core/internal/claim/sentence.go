package claim

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/prose"
)

const (
	// reachBytes is how far from a path its context is read, which keeps a huge line linear.
	reachBytes = 240
	// reachWords is how many words may stand between a cue and its path.
	reachWords = 6
	// closeWords is that reach for a path that looks like the skill's own.
	closeWords = 3
)

// sentence is the lower-case text around a path, up to the ends of its sentence, table row or line of code.
type sentence struct {
	before, after string
	// words are those of before.
	words []string
	// cue is the nearest one before the path, and distance how many words stand between them.
	cue      cue
	distance int
}

func (m *Mention) sentence() *sentence {
	if m.read != nil {
		return m.read
	}
	frame := m.frame
	if m.setting == inCodeSpan {
		frame = m.page.doc.Blocks[m.block].Content
	}
	before, after := m.around(frame)
	before, after = gloss(before), gloss(after)
	opening := prose.Split(before + "~")
	before, after = before[opening[len(opening)-1].Start:], after[:prose.Split("~" + after)[0].End-1]
	m.read = &sentence{before: before, after: after, words: wordsOf(before)}
	m.read.cue, m.read.distance = nearestCue(m.clause(before))
	return m.read
}

// lastWords returns up to count words from just before the path.
func (s *sentence) lastWords(count int) []string { return s.words[max(0, len(s.words)-count):] }

func (s *sentence) has(phrases []string) bool {
	return containsAny(s.before, phrases) || containsAny(s.after, phrases)
}

// beside returns the sentence with only the words that touch the path.
func (s *sentence) beside() *sentence {
	const reach = len("` will be generated")
	before := s.before[strings.LastIndexAny(s.before, ",;:|")+1:]
	return &sentence{before: before[max(0, len(before)-reach):], after: s.after[:min(len(s.after), reach)]}
}

// place returns the phrase that follows the path, if it opens with "in", "from" or "of".
func (s *sentence) place() string {
	next, _, _ := strings.Cut(strings.TrimLeft(s.after, "`*) "), ",")
	if first, _, _ := strings.Cut(next, " "); first == "in" || first == "from" || first == "of" {
		return next
	}
	return ""
}

// pointsClosely reports whether a pointer stands at most one word from the path.
func (s *sentence) pointsClosely() bool { return s.cue == points && s.distance <= 1 }

func (m *Mention) around(frame diag.Span) (before, after string) {
	text := m.page.text
	return text[max(frame.Start, m.Span.Start-reachBytes):m.Span.Start],
		text[m.Span.End:max(m.Span.End, min(frame.End, m.Span.End+reachBytes))]
}

func containsAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// wordsOf splits text into words. Paths are left out, or "references/a.md" would read as a cue.
func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/.-_'’❌", r)
	}) {
		if word = strings.Trim(word, ".-_'/"); word != "" && !strings.Contains(word, "/") {
			words = append(words, strings.ReplaceAll(word, "’", "'"))
		}
	}
	return words
}

// cue is what the words before a path do with it.
type cue uint8

const (
	noCue cue = iota
	points
	outputs
)

// clause returns the words that may govern the path. A list item that opens with the path takes
// those of the line that introduces the list.
func (m *Mention) clause(before string) []string {
	words := wordsOf(before[strings.LastIndexByte(before, '|')+1:])
	// After a comma comes a new clause, or only the next item of the same verb.
	if clause := wordsOf(before[strings.LastIndex(before, ", ")+1:]); len(clause) > 2 && len(clause) < len(words) {
		return clause
	}
	if len(words) == 0 && !m.inFence() {
		words = wordsOf(m.leadIn())
		// "Guides to grant writing:" names a subject.
		if len(words) > 0 && strings.HasSuffix(words[len(words)-1], "ing") && m.looksOwn() {
			return words[:len(words)-1]
		}
	}
	return words
}

func nearestCue(words []string) (cue, int) {
	namesFile := false
	for distance := range min(len(words), reachWords+1) {
		at := len(words) - 1 - distance
		switch word := words[at]; {
		case pointerCues.has(word) && !namesFile:
			return points, distance
		case outputCues.has(word) && !namesFile:
			return outputs, distance
		case outputCues.has(word) && articles.has(words[at+1]):
			return outputs, 0 // "Create a script" and not "Export script".
		case neutralCues.has(word):
			return noCue, 0
		case fileNouns.has(word):
			namesFile = true
		}
	}
	return noCue, 0
}

// leadIn returns the lower-case end of the paragraph that introduces the path's list or fence with a colon.
func (m *Mention) leadIn() string {
	if leadIn := gloss(m.page.prose.LeadIn(m.block)); strings.HasSuffix(strings.TrimRight(leadIn, "*_ "), ":") {
		return leadIn
	}
	return ""
}

// heading returns that heading's text, in lower case.
func (m *Mention) heading() string {
	return strings.ToLower(m.page.prose.Heading(m.block))
}

// sectionSoFar returns the text from the path's heading to the path.
func (m *Mention) sectionSoFar() string {
	const longest = 10 * reachBytes
	start := m.page.doc.Blocks[max(m.page.prose.HeadingBlock(m.block), 0)].Span.Start
	return m.page.text[max(start, m.Span.Start-longest):m.Span.Start]
}

// opensEntry reports whether the path is the first thing in its list item, line or table cell.
func (m *Mention) opensEntry() bool {
	before, _ := m.around(m.page.doc.Blocks[m.block].Content)
	return len(wordsOf(before[strings.LastIndexAny(before, "|\n")+1:])) == 0
}

// neighbourhood returns the lower-case text that a reader has in mind at the path: its heading, and
// what stands shortly before and after it.
func (m *Mention) neighbourhood() string {
	blocks := m.page.doc.Blocks
	before, after := m.around(diag.Span{Start: blocks[max(m.block-1, 0)].Span.Start, End: blocks[m.block].Span.End})
	return m.heading() + "\n" + m.leadIn() + "\n" + strings.ToLower(before+" "+after)
}
