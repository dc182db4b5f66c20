package diag

// Severity says how likely a fault is to break something. Greater is worse.
type Severity uint8

// The severities. A rule that is Off does not run.
const (
	Off Severity = iota
	Info
	Warning
	Error
)

// SeverityNames spells each severity, indexed by its value.
var SeverityNames = [...]string{"off", "info", "warning", "error"}

func (s Severity) String() string { return SeverityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// DirectivePrefix starts every comment that suppresses findings.
const DirectivePrefix = "skillvet-disable"

// Place is a range in a file, as it is shown. Lines and columns start at 1; the end is exclusive.
type Place struct {
	Path      string  `json:"path"`
	Line      int     `json:"line"`
	Column    int     `json:"column"`
	EndLine   int     `json:"end_line"`
	EndColumn int     `json:"end_column"`
	Excerpt   Excerpt `json:"-"`
}

// Excerpt is the first line of a place, split around the fault. It is empty for a whole file.
type Excerpt struct{ Before, Fault, After string }

// Finding is one graded fault.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Skill is the shown path of the skill's folder, or empty for a file outside any skill.
	Skill string `json:"skill"`
	Place
	// PathInRepo is the file's path from the root of its repository.
	PathInRepo string `json:"-"`
	// Fingerprint identifies the finding across runs, wherever its line moves.
	Fingerprint string `json:"fingerprint"`
	// Claim is the text at fault, as written.
	Claim      string `json:"claim"`
	Expected   string `json:"expected,omitempty"`
	Message    string `json:"message"`
	Suggestion string `json:"suggestion"`
	Fixable    bool   `json:"fixable"`
	Fix        *Fix   `json:"-"`
}

// Fix is a change to one file that needs no guess.
type Fix struct {
	// File is the file's real FS path. Left empty, it is the file of the finding.
	File string
	// Checksum is the [Source.Checksum] of the text that the edits were made for. The runner fills it in.
	Checksum uint32
	// Edits do not overlap, and their offsets refer to the file's [Source.Text].
	Edits []Edit
	// DropBOM, UnixLineEndings and Executable are changes that Text does not show.
	DropBOM, UnixLineEndings, Executable bool
}

// Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Replace is the fix that makes one edit.
func Replace(span Span, text string) *Fix { return &Fix{Edits: []Edit{{span, text}}} }
