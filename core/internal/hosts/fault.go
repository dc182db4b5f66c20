package hosts

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Fault is one kind of thing on which hosts may differ.
type Fault struct {
	// Name appears in JSON, and is permanent.
	Name    string
	Summary string
	// Harmless marks what is valid by the specification or means something to one host only, so that a
	// profile that says nothing of it loads the skill. Silence on any other fault is Unknown.
	Harmless bool
}

// Faults of the file and its fences.
var (
	Unreadable      = &Fault{"unreadable", "SKILL.md cannot be read", false}
	NotChecked      = &Fault{"not-checked", "SKILL.md is past one of skillvet's limits", false}
	NotUTF8         = &Fault{"not-utf8", "a byte of another encoding", false}
	UTF16           = &Fault{"utf-16", "UTF-16", false}
	NUL             = &Fault{"nul", "a NUL byte", false}
	FileNameCase    = &Fault{"file-name-case", "SKILL.md spelt in another case", false}
	ByteOrderMark   = &Fault{"byte-order-mark", "a byte-order mark", false}
	BareCR          = &Fault{"bare-cr", "lines that end in a bare CR", false}
	NoFrontmatter   = &Fault{"no-frontmatter", "no frontmatter", false}
	LateFrontmatter = &Fault{"late-frontmatter", "something before the frontmatter", false}
	DoubledFence    = &Fault{"doubled-fence", "the opening `---` given twice", false}
	TextAfterOpen   = &Fault{"text-after-opening-fence", "text after the opening `---`", false}
	BlankAfterOpen  = &Fault{"blank-after-opening-fence", "a blank after the opening `---`", false}
	BlankAfterClose = &Fault{"blank-after-closing-fence", "a blank after the closing `---`", false}
	TextAfterClose  = &Fault{"text-after-closing-fence", "text or more hyphens after the closing `---`", false}
	Unclosed        = &Fault{"unclosed-frontmatter", "no closing `---`", false}
)

// Faults of the YAML and its fields.
var (
	InvalidYAML      = &Fault{"invalid-yaml", "invalid YAML", false}
	TabIndent        = &Fault{"tab-indent", "a tab as indentation", false}
	ControlCharacter = &Fault{"control-character", "a control character", false}
	UnindentedQuote  = &Fault{"unindented-quote", "quoted text that wraps without indentation", false}
	DuplicateKey     = &Fault{"duplicate-key", "a key given twice", false}
	CutByComment     = &Fault{"cut-by-comment", "a description that ` #` cuts short", false}
	Anchor           = &Fault{"anchor", "a description whose first word reads as an anchor", false}
	Tag              = &Fault{"tag", "a description whose first word reads as a tag", false}
	Date             = &Fault{"date", "a name or description that reads as a date", true}
	NoName           = &Fault{"no-name", "no name", false}
	EmptyName        = &Fault{"empty-name", "an empty name", false}
	NameNotText      = &Fault{"name-not-text", "a name that is not text", false}
	NameOutsideSpec  = &Fault{
		"name-outside-specification", "a name that is not lower-case ASCII letters, digits and single hyphens", false,
	}
	NameMismatch       = &Fault{"name-mismatch", "a name that differs from the folder's", false}
	VendorInName       = &Fault{"vendor-in-name", "`anthropic` or `claude` in the name", true}
	NoDescription      = &Fault{"no-description", "no description", false}
	EmptyDescription   = &Fault{"empty-description", "an empty description", false}
	DescriptionNotText = &Fault{"description-not-text", "a description that is not text", false}
	AngleBrackets      = &Fault{"angle-brackets", "`<` or `>` in the description", true}
	MetadataNotMap     = &Fault{"metadata-not-map", "`metadata` that is not a map", true}
	HintNotText        = &Fault{"hint-not-text", "an `argument-hint` that is not text", true}
	FlagNotBoolean     = &Fault{
		"flag-not-boolean", "`disable-model-invocation` or `user-invocable` other than `true` or `false`", true,
	}
	ToolsNotText            = &Fault{"tools-not-text", "`allowed-tools` that is neither text nor a list of text", true}
	ShortDescriptionNotText = &Fault{
		"short-description-not-text", "a list or a map as `metadata.short-description`", true,
	}
	UnusualFolderName = &Fault{"unusual-folder-name", "no name, in a folder whose name is no valid name", true}
	ExtraKey          = &Fault{"extra-key", "a key that the host does not document", true}
	Internal          = &Fault{"internal", "`metadata.internal: true`", true}
	Gated             = &Fault{"gated", "`os` or `requires` under `metadata.openclaw`", true}
)

// Faults of the other files.
var (
	OpenAIFileInvalid = &Fault{"openai-file-invalid", "invalid YAML or a wrong type in agents/openai.yaml", true}
	NotImplicit       = &Fault{"not-implicit", "`allow_implicit_invocation: false` in agents/openai.yaml", true}
	OtherProduct      = &Fault{"other-product", "`products` without `codex` in agents/openai.yaml", true}
	NonASCIIFileName  = &Fault{"non-ascii-file-name", "a file or folder whose name is not ASCII", true}
)

// Sizes. Every skill has them, and a fact gives the limit.
var (
	NameLength          = &Fault{"name-length", "characters in the name", true}
	DescriptionLength   = &Fault{"description-length", "characters in the description", true}
	DescriptionUnits    = &Fault{"description-units", "UTF-16 units in the description", true}
	ListingLength       = &Fault{"listing-length", "characters in the description and `when_to_use`", true}
	CompatibilityLength = &Fault{"compatibility-length", "characters in `compatibility`", true}
	FileSize            = &Fault{"file-size", "bytes in SKILL.md", true}
	FileCount           = &Fault{"file-count", "files in the skill", true}
	SkillFileCount      = &Fault{"skill-file-count", "SKILL.md files in the skill", true}
	TotalSize           = &Fault{"total-size", "bytes in the skill", true}
)

// Faults of the place.
var (
	Depth          = &Fault{"depth", "folders from the skills folder down", true}
	HiddenFolder   = &Fault{"hidden-folder", "a folder whose name starts with a dot", false}
	SyncedFolder   = &Fault{"synced-folder", "a folder named `synced`", true}
	InsideSkill    = &Fault{"inside-skill", "a skill inside another", true}
	LinkedFolder   = &Fault{"linked-folder", "a symlinked folder", false}
	LinkedFile     = &Fault{"linked-file", "a symlinked SKILL.md", false}
	NoOwnFolder    = &Fault{"no-own-folder", "SKILL.md directly in the skills folder", false}
	BelowRootSkill = &Fault{"below-root-skill", "another skill at the root of the repository", true}
	NoTopFolder    = &Fault{"no-top-folder", "SKILL.md at the root of an archive", true}
)

// Problem is one occurrence of a fault in a skill.
type Problem struct {
	Fault  *Fault
	Traits Trait
	// Amount is the value of a size.
	Amount int
	// File holds the cause. Nil means SKILL.md.
	File *unit.File
	// Span is the cause in the file, or zero for the file as a whole.
	Span diag.Span
	// Claim is the key or the text at fault.
	Claim   string
	Message string
	// Advice says what to do, where the fault's usual advice would not be enough.
	Advice string
}
