package host

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

const (
	digits = "0123456789"
	// maxIndexDigits leaves out "$100": Claude Code keeps a placeholder that has no argument, and no one
	// gives a hundred.
	maxIndexDigits = 2
	// cueBytes is how far around a placeholder cues are looked for.
	cueBytes = 80
)

var (
	// Words that make "$5" a price, before and after it.
	priceBefore = []string{"cost", "costs", "charge", "charges", "pay", "price", "priced", "fee", "budget", "spend", "worth", "~"}
	priceAfter  = []string{"/mo ", "/mo)", "/month", "/yr", "/year", "/day", "/hour", "/hr", "/user", "/seat", " per ", " a month", " USD", " million", " billion", "+", "-$", "–$"}
	// ownDollars are the languages in which "$1" is a parameter or a match of their own.
	ownDollars = []string{"sql", "pgsql", "postgresql", "awk", "perl", "nginx", "javascript", "js", "typescript", "ts", "jsx", "tsx", "go", "rust", "swift", "php", "ruby"}
)

func accidentalArgument() *lint.Rule {
	return &lint.Rule{
		Name:    "accidental-argument",
		Summary: "the host would overwrite a price, or a script's own $1, with an argument",
		Why: "Claude Code and OpenCode replace $ and a number anywhere in the body when the skill is called with enough arguments, so $1.35 becomes a word and .35. " +
			"A plain $1 is taken as meant. Each paragraph or block is reported once.",
		Bad:   lint.ExampleWithText("\nAdd $1.35 of postage to each order.\n").Using("--host", hosts.ClaudeCode),
		Good:  lint.ExampleWithText("\nAdd 1.35 USD of postage to each order.\n").Using("--host", hosts.ClaudeCode),
		Check: onBody("$", checkArguments, hosts.ClaudeCode, hosts.OpenCode),
	}
}

func checkArguments(p *lint.Pass, b *body, host *hosts.Profile) {
	suggestion := "write it without the dollar sign, or move it to a file of its own"
	if host.Name == hosts.ClaudeCode {
		suggestion = "put a backslash before the dollar sign"
	}
	// Placeholders that are meant count up from $0, $1 or $2 without a gap.
	highest := byte('2')
	for highest < '9' && strings.Contains(b.source.Text, "$"+string(highest)) && strings.Contains(b.source.Text, "$"+string(highest+1)) {
		highest++
	}
	for i := range b.Blocks {
		block := &b.Blocks[i]
		if span, found := b.firstAccident(block, host, highest); found {
			p.Report(lint.Issue{
				Span: span, Claim: b.source.Slice(span), Suggestion: suggestion,
				Message: host.Title + " overwrites " + diag.Quote(b.source.Slice(span)) + " when the skill is called with enough arguments",
			})
		}
	}
}

// firstAccident returns the first placeholder of a block that is plainly not meant as one.
func (b *body) firstAccident(block *markdown.Block, host *hosts.Profile, highest byte) (diag.Span, bool) {
	text := b.source.Slice(block.Span)
	isCode := block.Kind == markdown.Code
	hasOwn := isCode && (slices.Contains(ownDollars, block.Language) || strings.Contains(text, "#!/") || strings.Contains(text, "() {"))
	for at := 0; ; {
		found := strings.IndexByte(text[at:], '$')
		if found < 0 {
			return diag.Span{}, false
		}
		dollar := at + found
		after := strings.TrimLeft(text[dollar+1:], digits)
		at = len(text) - len(after)
		number, before := text[dollar+1:at], text[max(0, dollar-cueBytes):dollar]
		if number == "" || len(number) > maxIndexDigits || after != "" && isWordByte(after[0]) ||
			host.Name == hosts.ClaudeCode && strings.HasSuffix(before, `\`) {
			continue
		}
		before = before[strings.LastIndexByte(before, '\n')+1:]
		inAwk := strings.Contains(before, "awk ") && strings.Count(before, "'")%2 == 1
		if hasOwn || inAwk || len(number) > 1 || number[0] > highest || isPrice(before, after) {
			return diag.Span{Start: block.Span.Start + dollar, End: block.Span.Start + at}, true
		}
	}
}

func isPrice(before, after string) bool {
	hasFraction := len(after) > 1 && (after[0] == '.' || after[0] == ',') && strings.IndexByte(digits, after[1]) >= 0
	words := strings.Fields(strings.ToLower(before))
	return hasFraction ||
		slices.ContainsFunc(priceAfter, func(cue string) bool { return strings.HasPrefix(after, cue) }) ||
		len(words) > 0 && slices.Contains(priceBefore, words[len(words)-1])
}

func isWordByte(b byte) bool { return b == '_' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }
