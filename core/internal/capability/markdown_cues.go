package capability

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// cueReach is how many bytes before or after a command its cue words may stand.
const cueReach = 240

// intent is what the words around a command say of it.
type intent uint8

const (
	unclear     intent = iota // it counts if it is complete enough to run
	instruction               // it is to be run
	warning                   // it is forbidden, or something to look out for
)

// paragraphContext judges the inline code of one paragraph.
type paragraphContext struct {
	// text is the paragraph with its code masked, so that a flag or a dot in it is no cue.
	text  string
	start int
	// header holds a table's column titles, and is nil outside tables.
	header []string
	// isWarning tells that the section or the list around the paragraph forbids what it lists.
	isWarning bool
}

func (p *prose) contextOf(block *markdown.Block, spans []diag.Span) *paragraphContext {
	masked := []byte(p.slice(block.Span))
	for _, at := range spans {
		for i := max(at.Start, block.Span.Start); i < min(at.End, block.Span.End); i++ {
			masked[i-block.Span.Start] = '~'
		}
	}
	context := &paragraphContext{text: string(masked), start: block.Span.Start, isWarning: IsWarningHeading(p.heading)}
	previous := ""
	for line := range strings.Lines(context.text) {
		if strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-:> \t\n") == "" {
			context.header = strings.Split(previous, "|")
			break
		}
		previous = line
	}
	leadIns := p.leadIns[:min(len(p.leadIns), block.ListDepth)]
	if context.header != nil {
		leadIns = p.leadIns
	}
	if len(leadIns) > 0 && warnsOfWhatFollows(p.lastSentence(leadIns[len(leadIns)-1])) {
		context.isWarning = true
	}
	return context
}

func (c *paragraphContext) judge(code diag.Span) intent {
	start, end := max(code.Start-c.start, 0), min(code.End-c.start, len(c.text))
	before, after := c.text[max(0, start-cueReach):start], c.text[end:min(len(c.text), end+cueReach)]
	isWarning := c.isWarning
	if c.header != nil {
		row := before[strings.LastIndexByte(before, '\n')+1:]
		title := ""
		if column := strings.Count(row, "|"); column < len(c.header) {
			title = c.header[column]
		}
		if recommends(title) {
			isWarning = false
		} else if IsWarningHeading(title) || hasPhrase(wordsOf(strings.Join(c.header, " ")), threatColumns) {
			return warning
		}
		before = row[strings.LastIndexByte(row, '|')+1:]
		after, _, _ = strings.Cut(after, "|")
	}
	lead := wordsOf(lastSentenceOf(before))
	switch {
	case forbids(lead) || hasPhrase(wordsOf(firstClause(after)), warningsAfter):
		return warning
	case isWarning && !hasPhrase(lead, recommendations):
		return warning
	case endsWithPhrase(withoutJoiners(lead), runCues) || strings.Trim(lead, " ~") == "" &&
		strings.Trim(wordsOf(firstClause(after)), " ") == "":
		return instruction
	}
	return unclear
}

func (p *prose) lastSentence(paragraph diag.Span) string {
	text := strings.TrimRight(p.text[max(paragraph.Start, paragraph.End-cueReach):paragraph.End], ".!* \n")
	if strings.HasSuffix(text, "|") {
		return "" // a table introduces nothing
	}
	return lastSentenceOf(text)
}

func lastSentenceOf(text string) string {
	for _, stop := range sentenceStops {
		if n := strings.LastIndex(text, stop); n >= 0 && !strings.HasSuffix(text[:n], "e.g") &&
			!strings.HasSuffix(text[:n], "i.e") {
			text = text[n+len(stop):]
		}
	}
	return text
}

func firstClause(text string) string {
	if n := strings.IndexAny(text, ".;,\n"); n >= 0 {
		return text[:n]
	}
	return text
}

// wordsOf reduces text to lower-case words, commas, colons and symbols, each between spaces.
func wordsOf(text string) string {
	var words strings.Builder
	words.WriteByte(' ')
	inWord := false
	for _, r := range text {
		switch {
		case r == '\'' || r == '’':
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' && inWord:
			words.WriteRune(unicode.ToLower(r))
			inWord = true
		default:
			if inWord {
				words.WriteByte(' ')
			}
			if inWord = false; r == ',' || r == ':' || unicode.Is(unicode.So, r) {
				words.WriteString(string(r) + " ")
			}
		}
	}
	if inWord {
		words.WriteByte(' ')
	}
	return words.String()
}

// lastPhrase returns where in some words the last of a list of phrases, separated by "|", starts; or -1.
func lastPhrase(words, phrases string) int {
	last := -1
	for phrase := range strings.SplitSeq(phrases, "|") {
		last = max(last, strings.LastIndex(words, " "+phrase+" "))
	}
	return last
}

func hasPhrase(words, phrases string) bool { return lastPhrase(words, phrases) >= 0 }

func startsWithPhrase(words, phrases string) bool {
	return slices.ContainsFunc(strings.Split(phrases, "|"), func(phrase string) bool {
		return strings.HasPrefix(words, " "+phrase+" ")
	})
}

func endsWithPhrase(words, phrases string) bool {
	words = strings.TrimSuffix(words, ": ")
	return slices.ContainsFunc(strings.Split(phrases, "|"), func(phrase string) bool {
		return strings.HasSuffix(words, " "+phrase+" ")
	})
}

// withoutJoiners lets the cue of "run A, B and C" reach every command in the list.
func withoutJoiners(lead string) string {
	return strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(lead, " and "), " or "), ", ") + " "
}

// forbids reports whether the start of a sentence rules out what comes next.
func forbids(lead string) bool {
	if endsWithPhrase(lead, "not|no|nor|neither|without") && !endsWithPhrase(lead, "if not|if no|if not :") {
		return true
	}
	at := lastPhrase(lead, prohibitions)
	if at < 0 || startsWithPhrase(lead[at:], notProhibitions) || hasPhrase(lead[at:], turnsOfSentence) {
		return false
	}
	// In "if you do not trust it, ..." the words belong to the condition.
	condition := lastPhrase(lead[:at+1], "if|when|unless|where|that|which|who")
	return condition < 0 || hasPhrase(lead[condition:at+1], ",|:") || !hasPhrase(lead[at:], ",|:")
}

// warnsOfWhatFollows judges the sentence that introduces a fence, a list or a table.
func warnsOfWhatFollows(sentence string) bool {
	lead := wordsOf(sentence)
	if isWarningLabel(sentence) && !hasPhrase(lead, turnsOfSentence) {
		return true
	}
	if !strings.HasSuffix(lead, " : ") || !forbids(lead) {
		return false
	}
	// In "push to the fork, never with --force:" the prohibition is about something else.
	at := max(lastPhrase(lead, prohibitions), 0)
	return !hasPhrase(lead[:at+1], "run|execute") && (endsWithPhrase(lead, prohibitions+"|"+forbiddenKinds) ||
		hasPhrase(lead[at:], pointers))
}

// isWarningLabel reports a short mark such as "BAD:" or "# Don't do this".
func isWarningLabel(text string) bool {
	words := wordsOf(text[:min(len(text), cueReach)])
	return startsWithPhrase(words, warningLabels) && !startsWithPhrase(words, notProhibitions)
}

func isOutputLabel(text string) bool {
	return slices.Contains(strings.Split(outputLabels, "|"), strings.Trim(wordsOf(text), " :"))
}

// IsWarningHeading reports whether a title, such as "Anti-patterns", stands over what must not be done.
func IsWarningHeading(title string) bool {
	return isWarningLabel(title) || hasPhrase(wordsOf(title[:min(len(title), cueReach)]), warningHeadings)
}

func recommends(text string) bool {
	return !isWarningLabel(text) && hasPhrase(wordsOf(text[:min(len(text), cueReach)]), recommendations)
}

// asksToRun reports whether a sentence tells the reader to run the code that follows, not just to study it.
func asksToRun(sentence string) bool { return hasPhrase(wordsOf(sentence), runTheCode) }
