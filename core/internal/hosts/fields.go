package hosts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
)

// textOf returns a top-level scalar without surrounding blanks, or "".
func (r *reading) textOf(key string) string {
	if field := r.fields.Field(key); field != nil {
		return strings.TrimSpace(field.Value.Text)
	}
	return ""
}

// required returns a field that holds text, or else records which of three faults it has.
func (r *reading) required(key string, absent, empty, notText *Fault) *frontmatter.Field {
	field := r.fields.Field(key)
	if field == nil {
		r.add(absent, Misplaced.only(r.linesWith(key) > 0), r.front.Open, "the frontmatter has no "+key)
		return nil
	}
	value := field.Value
	_, notDate := time.Parse(time.DateOnly, value.Text)
	switch written := r.text[value.Span.Start:value.Span.End]; {
	case value.Kind >= frontmatter.List:
		r.add(notText, Collection, field.KeySpan, fmt.Sprintf("the %s is %s, not text", key, value.Kind))
	case r.textOf(key) == "":
		r.add(empty, Null.only(value.Kind == frontmatter.Null)|Commented.only(strings.HasPrefix(written, "#")),
			field.KeySpan, "the "+key+" is empty")
	case value.Kind != frontmatter.String:
		r.add(notText, 0, value.Span, fmt.Sprintf("the %s is %s, not text", key, value.Kind))
	case value.Style == frontmatter.Plain && notDate == nil:
		r.add(Date, 0, value.Span, "the "+key+" reads as a date")
		return field
	default:
		return field
	}
	return nil
}

const (
	lowerAndDigits   = "abcdefghijklmnopqrstuvwxyz0123456789"
	lettersAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + lowerAndDigits
)

// isUnusual reports whether a name, which is not empty, has the trait [UnusualCharacters].
func isUnusual(name string) bool {
	return strings.IndexByte(lettersAndDigits, name[0]) < 0 || strings.Trim(name, lettersAndDigits+"-_.: ") != ""
}

func (r *reading) name() {
	field := r.required("name", NoName, EmptyName, NameNotText)
	if field == nil {
		return
	}
	r.named = field
	name, span := r.textOf("name"), field.Value.Span
	r.measure(NameLength, span, "the name has %d characters", utf8.RuneCountInString(name))
	if strings.Trim(name, lowerAndDigits+"-") != "" || strings.Contains("-"+name+"-", "--") {
		traits := PathCharacters.only(strings.ContainsAny(name, `:\/<>*?"|`)) |
			UnusualCharacters.only(isUnusual(name)) | Spaced.only(strings.Contains(name, " ")) |
			NoASCII.only(!strings.ContainsAny(name, lettersAndDigits))
		r.add(NameOutsideSpec, traits, span,
			"name "+diag.Quote(name)+" is not lower-case ASCII letters, digits and single hyphens")
	}
	for _, word := range []string{"anthropic", "claude"} {
		if strings.Contains(strings.ToLower(name), word) {
			r.add(VendorInName, 0, span, "name "+diag.Quote(name)+" holds the reserved word "+diag.Quote(word))
			break
		}
	}
}

// mismatch returns the problem, if any, of the name in a folder by which a host knows the skill.
func (r *reading) mismatch(folder string) []Problem {
	name := r.textOf("name")
	if r.source != nil && r.fields.Field("name") == nil && folder != "" && isUnusual(folder) {
		message := "the skill has no name, and its folder's is " + diag.Quote(folder)
		return []Problem{{Fault: UnusualFolderName, Claim: folder, Message: message}}
	}
	if r.named == nil || folder == "" || norm.NFC.String(folder) == norm.NFC.String(name) {
		return nil
	}
	message := "name " + diag.Quote(name) + " differs from the folder's, " + diag.Quote(folder)
	return []Problem{{Fault: NameMismatch, Span: r.named.Value.Span, Claim: NameMismatch.Name, Message: message}}
}

func (r *reading) description() {
	field := r.required("description", NoDescription, EmptyDescription, DescriptionNotText)
	if field == nil {
		return
	}
	text, span := r.textOf("description"), field.Value.Span
	// A value that YAML refuses has been kept whole.
	if lost, found := r.front.Lost(r.text, field); found && !strings.Contains(text, r.text[lost.Start:lost.End]) {
		words := diag.Quote(r.text[lost.Start:lost.End])
		switch r.text[lost.Start] {
		case '#':
			r.add(CutByComment, 0, lost, "YAML reads "+words+" as a comment")
		case '&':
			r.add(Anchor, 0, lost, "YAML reads "+words+" as an anchor")
		default:
			r.add(Tag, 0, lost, "YAML reads "+words+" as a tag")
		}
	}
	length := utf8.RuneCountInString(text)
	r.measure(DescriptionLength, span, "the description has %d characters", length)
	if units := len(utf16.Encode([]rune(text))); units > length {
		r.measure(DescriptionUnits, span, "the description has %d UTF-16 units", units)
	} else {
		r.measure(DescriptionUnits, span, "the description has %d characters", length)
	}
	if extra := r.textOf("when_to_use"); extra != "" {
		r.measure(ListingLength, span, "the description and when_to_use have %d characters",
			length+utf8.RuneCountInString(extra))
	} else {
		r.measure(ListingLength, span, "the description has %d characters", length)
	}
	if brackets, traits := angleBrackets(text); brackets != "" {
		// Past the ">" that opens a folded block.
		from := span.Start + min(1, strings.IndexByte(">", r.text[span.Start])+1)
		if at := strings.Index(r.text[from:span.End], brackets); at >= 0 {
			span = diag.Span{Start: from + at, End: from + at + len(brackets)}
		}
		r.add(AngleBrackets, traits, span, "the description holds "+diag.Quote(brackets))
	}
}

// bracketShapes are a tag, and any other pair, as in "a < 5 and b > 3".
var bracketShapes = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{regexp.MustCompile(`</?[\pL_][^<>]*>`), regexp.MustCompile(`<[^>]+>`)}
})

// angleBrackets returns the most harmful use of them in text, or "".
func angleBrackets(text string) (string, Trait) {
	if !strings.ContainsAny(text, "<>") {
		return "", 0
	}
	for i, traits := range []Trait{TagShaped | Enclosing, Enclosing} {
		if found := bracketShapes()[i].FindString(text); found != "" {
			return found, traits
		}
	}
	at := strings.IndexAny(text, "<>")
	return text[at : at+1], 0
}

func (r *reading) otherFields() {
	if field := r.fields.Field("compatibility"); field != nil {
		r.measure(CompatibilityLength, field.Value.Span, "compatibility has %d characters",
			utf8.RuneCountInString(r.textOf(field.Key)))
	}
	metadata := r.fields.Field("metadata")
	if metadata == nil || metadata.Value.Kind == frontmatter.Null {
		return
	}
	if metadata.Value.Kind != frontmatter.Map {
		r.add(MetadataNotMap, 0, metadata.KeySpan, fmt.Sprintf("metadata is %s, not a map", metadata.Value.Kind))
	}
	if short := metadata.Value.Field("short-description"); short != nil && short.Value.Kind >= frontmatter.List {
		r.wrongType(ShortDescriptionNotText, short, "text")
	}
	if internal := metadata.Value.Field("internal"); internal != nil && internal.Value.Kind == frontmatter.Bool &&
		strings.EqualFold(internal.Value.Text, "true") {
		r.add(Internal, 0, internal.KeySpan, "the skill is marked as internal")
	}
	if gate := metadata.Value.Field("openclaw"); gate != nil &&
		(gate.Value.Field("os") != nil || gate.Value.Field("requires") != nil) {
		r.add(Gated, 0, gate.KeySpan, "metadata.openclaw sets requirements")
	}
}

// types classifies the optional keys whose type some host enforces.
func (r *reading) types() {
	if hint := r.fields.Field("argument-hint"); hint != nil && hint.Value.Kind > frontmatter.String {
		r.add(HintNotText, 0, hint.Value.Span, fmt.Sprintf("argument-hint is %s, not text", hint.Value.Kind))
	}
	for _, key := range []string{"disable-model-invocation", "user-invocable"} {
		if flag := r.fields.Field(key); flag != nil && flag.Value.Kind != frontmatter.Bool {
			r.wrongType(FlagNotBoolean, flag, "true or false")
		}
	}
	notText := func(value frontmatter.Value) bool { return value.Kind != frontmatter.String }
	switch tools := r.fields.Field("allowed-tools"); {
	case tools == nil:
	case tools.Value.Kind != frontmatter.List && notText(tools.Value):
		r.wrongType(ToolsNotText, tools, "text or a list")
	case slices.ContainsFunc(tools.Value.Items, notText):
		r.problems = append(r.problems, Problem{
			Fault: ToolsNotText, Span: tools.KeySpan, Claim: tools.Key, Message: "an entry of allowed-tools is not text",
		})
	}
}

func (r *reading) wrongType(fault *Fault, field *frontmatter.Field, expected string) {
	r.problems = append(r.problems, Problem{
		Fault: fault, Span: field.KeySpan, Claim: field.Key,
		Message: fmt.Sprintf("%s is %s, not %s", field.Key, field.Value.Kind, expected),
	})
}
