package hosts

// Trait is a set of details of a fault that change what some host does.
type Trait uint64

// The traits. [Trait.Words] describes each.
const (
	InDescription Trait = 1 << iota
	InSummary
	InKnownField
	InNestedKey
	InFirstLine
	OneLine
	ColonAndSpace
	ColonAfterWordKey
	OpensWithSymbol
	OpensCollection
	Interrupted
	Unindented
	Ambiguous
	Misplaced
	Commented
	Null
	Collection
	AllYAML
	RuleBelow
	OnlyIndented
	NamesYAML
	NamesScript
	Enclosing
	TagShaped
	PathCharacters
	UnusualCharacters
	Spaced
	NoASCII
	TopLevel
	OpensWithIndicator
	NULCharacter
	InPlugin
	InAgentPlugin
	Parked
)

// Words describes the traits in a set, for the manual.
func (t Trait) Words() (words []string) {
	for i, word := range []string{
		"in the description",
		"in `summary` or `read_when`",
		"in `name`, `description`, `metadata` or its `short-description`",
		"before every key of a nested map",
		"before the first key",
		"in a value of one line",
		"unquoted with a colon and a space",
		"unquoted with a colon on the line of a top-level key without a hyphen",
		"opening with `[`, `{`, `@` or a backtick",
		"opening with `[`, `{` or `-`",
		"broken off by a quote, a comment or a later line",
		"wrapped without indentation",
		"where the name is quoted, or a name or description is given again",
		"though a line starts with the key",
		"because it reads as a comment",
		"with no value at all",
		"being a list or a map",
		"with only YAML after it",
		"with a `---` rule further down",
		"being only indentation",
		"being `yaml`",
		"being `js` or `javascript`",
		"as a pair with text between",
		"shaped like a tag",
		"with any of `:\\/<>*?\"|`",
		"opening with punctuation, or with more than ASCII letters, digits, spaces and `-_.:`",
		"with a space",
		"with no ASCII letter or digit",
		"under a top-level key",
		"opening with `*`, `&`, `!`, `%`, `|` or `>`",
		"being NUL",
		"in a plugin",
		"in a plugin with an Agent Plugins manifest",
		"in a hidden folder or another skill, where it is likely not meant to load",
	} {
		if t&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return words
}

// only returns the traits when a condition holds.
func (t Trait) only(condition bool) Trait {
	if condition {
		return t
	}
	return 0
}
