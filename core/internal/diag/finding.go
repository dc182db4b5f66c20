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
	// Kind and Unit are the kind and the shown path of what the file belongs to.
	Kind string `json:"kind"`
	Unit string `json:"unit"`
	Place
	// PathInRepo is the file's path from the root of its repository.
	PathInRepo string `json:"-"`
	// Fingerprint identifies the finding across runs, wherever its line moves.
	Fingerprint string `json:"fingerprint"`
	// Claim is the text at fault, as written.
	Claim    string `json:"claim"`
	Expected string `json:"expected,omitempty"`
	Message  string `json:"message"`
	// Reason is the evidence, in a few words that a person can check.
	Reason     string `json:"reason,omitempty"`
	Suggestion string `json:"suggestion"`
	// Related are the other places that have the same cause.
	Related []Place `json:"related,omitempty"`
	Fixable bool    `json:"fixable"`
	// Edits is nil without a fix, and empty when the fix changes no text or its text holds a secret.
	Edits []Replacement `json:"edits,omitzero"`
	Fix   *Fix          `json:"-"`
	// Cause names what the finding may have in common with many others of its unit.
	Cause string `json:"-"`
	// IsNewBreak tells that history shows the change under review to be the cause.
	IsNewBreak bool `json:"-"`
}
