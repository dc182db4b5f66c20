// Package capability names what a skill can do, and holds the evidence for it. The packages below
// it find that evidence, and never run what they read:
//
//   - signature knows what programs do, and which hosts, paths and variables matter.
//   - lex splits scripts into tokens, and scan gathers the evidence of one file.
//   - shell, code (Python and JavaScript), powershell, document and manifest read one kind of file each.
//   - inventory picks the reader for each file, and joins the results for a whole skill.
package capability

import (
	"cmp"
	"slices"
)

// Name names a capability. Names are permanent: reports and lock files hold them.
type Name string

// The capabilities. Each comment says what [Evidence.Detail] holds.
const (
	Network     Name = "network"      // the host contacted
	Exec        Name = "exec"         // the program that Python or JavaScript starts
	FSWrite     Name = "fs-write"     // the target, if it is in the home or system folders
	FSDelete    Name = "fs-delete"    // likewise
	Env         Name = "env"          // the variable read
	Credentials Name = "credentials"  // the variable, file or store read, or the tool that logs in
	DynamicCode Name = "dynamic-code" // the means, such as "eval" or [RemoteCode]
	Install     Name = "install"      // the package
	Privilege   Name = "privilege"    // the means, such as "sudo"
	Persistence Name = "persistence"  // the file written or the tool used
	ToolGrant   Name = "tool-grant"   // an allowed-tools entry as written, "hook EVENT: COMMAND" or "on load: COMMAND"
	Unanalysed  Name = "unanalysed"   // the reason
)

// The details of [DynamicCode] where an interpreter is handed code that a reviewer cannot see.
const (
	RemoteCode  = "runs a download"
	DecodedCode = "runs decoded text"
)

// Concern is what makes such code worse than a tool's usual install line.
type Concern uint8

// The concerns, from the least to the greatest.
const (
	NoConcern      Concern = iota
	InScript               // nobody is shown the line before it runs
	OnItsOwn               // a host runs it unasked, as a hook or on load
	PlainHTTP              // anyone on the network can change the download
	IPAddress              // the download comes from an address with no name
	AnonymousHost          // it comes from a paste site, a tunnel or a short link
	EncodedLiteral         // the code is in the file, as base64 or hex
)

// Names returns every capability, in the order of reports.
func Names() []Name {
	return []Name{
		Network, Exec, FSWrite, FSDelete, Env, Credentials,
		DynamicCode, Install, Privilege, Persistence, ToolGrant, Unanalysed,
	}
}

// Evidence is one place that shows a capability. A command with several details, such as an
// install of two packages, gives one Evidence for each.
type Evidence struct {
	Capability Name
	// Detail is empty where it is not known. It never holds a secret.
	Detail string
	// Light marks a use that alone is no reason to audit again: temporary files, an empty folder,
	// a variable that is no credential, or a connection that stays on the machine.
	Light bool
	// Doubtful marks a use that may be no new power: a command that a sentence only speaks of, or
	// one that reads from the project's own git remote.
	Doubtful bool

	// ForPeople marks evidence that is light because its file is a README or the like, which
	// nothing leads the agent to.
	ForPeople bool
	// Concern is set only for [RemoteCode] and [DecodedCode].
	Concern Concern

	// Path is the file, relative to the skill's folder.
	Path string
	// Start and End are byte offsets in the file's text.
	Start, End int
	// Line starts at 1. It is 0 where the evidence is a whole file that has no text.
	Line int
	// Text is the code at fault on one short line, with secrets redacted.
	Text string

	// InSentence marks inline code and frontmatter, whose Text leaves out the rest of the line.
	InSentence bool
}

// Dependency is a third-party package that a skill declares or imports.
type Dependency struct {
	// Ecosystem is "pypi" or "npm".
	Ecosystem string
	// Name is in its registry's normal form, without a version.
	Name string
	// Source is where it comes from, or "" for the ecosystem's usual registry. It ends in "@branch"
	// if it follows one. A setting that moves a whole registry has the Name "*" or "@scope/*".
	Source string
	// Path is the file, relative to the skill's folder; Start is a byte offset in it, on line Line.
	Path        string
	Start, Line int

	// IsImport tells that code imports it, and no manifest declares it.
	IsImport bool
}

// Report is what a skill, or one of its files, can do.
type Report struct {
	// Evidence is in the order of paths, then offsets.
	Evidence []Evidence
	// Dependencies holds each package once, in the order of ecosystems, then names.
	Dependencies []Dependency
	// Mentions have one of the kinds that [MentionPhrase] knows in place of a capability.
	Mentions []Evidence
	// Runs holds the details of [RunsFile].
	Runs []string
	// Coverage is set in the report of one file. Reason says why it is [Unexamined].
	Coverage Coverage
	Reason   string
}

// Coverage says how far a file was read.
type Coverage uint8

// The kinds of coverage.
const (
	Analysed   Coverage = iota
	Inert               // it holds nothing to run or obey, as an image does
	Unexamined          // all or part of it may matter, and was not read
)

// The details of [Unanalysed].
const (
	ReasonBinary     = "binary"
	ReasonMinified   = "minified"
	ReasonTooLarge   = "too large"
	ReasonTooComplex = "too complex"
	ReasonSyntax     = "syntax error"
	ReasonLanguage   = "unknown language"
	ReasonAlias      = "YAML alias"
	ReasonLink       = "link that is not followed"
	ReasonUnreadable = "unreadable"
)

// The other reasons for a file to be [Unexamined]. They do not show that it is code.
const (
	ReasonUnknownKind  = "unknown kind of file"
	ReasonFence        = "code to run in an unknown language"
	ReasonDependencies = "dependencies of another ecosystem"
	ReasonAddresses    = "too many addresses"
)

// The starts of the [ToolGrant] details that are not allowed-tools entries.
const (
	HookPrefix   = "hook "
	OnLoadPrefix = "on load: "
)

// Distinct sorts dependencies and keeps each package once for each of its sources.
func Distinct(dependencies []Dependency) []Dependency {
	type key struct{ ecosystem, name string }
	hasSource := map[key]bool{}
	for _, d := range dependencies {
		if d.Source != "" {
			hasSource[key{d.Ecosystem, d.Name}] = true
		}
	}
	// An import does not say where its package comes from.
	dependencies = slices.DeleteFunc(dependencies, func(d Dependency) bool {
		return d.IsImport && hasSource[key{d.Ecosystem, d.Name}]
	})
	compare := func(a, b Dependency) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Source, b.Source))
	}
	slices.SortStableFunc(dependencies, func(a, b Dependency) int {
		return cmp.Or(compare(a, b), cmp.Compare(a.Path, b.Path))
	})
	return slices.CompactFunc(dependencies, func(a, b Dependency) bool { return compare(a, b) == 0 })
}
