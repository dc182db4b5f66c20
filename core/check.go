package core

import (
	"io/fs"
	"path"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// CheckOptions says what [Check] looks at, and for what. The zero value checks the whole file
// system with the recommended rules.
type CheckOptions struct {
	// Paths are trees, skills, files in skills, or .zip and .skill archives.
	Paths []string
	// Config is the path of a skillvet.toml. When it is empty, none is read.
	Config string
	// Presets, Hosts and Ignore take what the flags --preset, --host and --ignore do.
	Presets, Hosts, Ignore []string
	// Strict makes warnings fail the check.
	Strict bool
	// NoSuppressions disregards the comments with which a skill silences rules. Set it to vet a stranger's.
	NoSuppressions bool
	// RealModes says that the file system reports real permission bits, as [os.DirFS] does on Unix.
	// Without it, the checks that need them are listed as skipped.
	RealModes bool
}

// CheckReport is the outcome of [Check].
type CheckReport struct {
	// Passed is false when there are errors, or with Strict warnings.
	Passed bool
	// Skills counts the skills that were checked, and Suppressed the findings that their comments silenced.
	Skills, Suppressed int
	// Findings are sorted by path, line and column.
	Findings []Finding
	// Skipped lists the checks that could not be made.
	Skipped []Skipped
}

// Finding is one fault.
type Finding struct {
	Rule string
	// Severity is "error", "warning" or "info".
	Severity string
	// Skill is the skill's folder, and Path the file that holds the fault.
	Skill, Path string
	// Lines and columns start at 1, columns count code points, and the end is exclusive.
	Line, Column, EndLine, EndColumn int
	// Fingerprint identifies the finding even after its line has moved.
	Fingerprint string
	// Claim, Message and Suggestion quote the skill, so escape them for wherever they are shown.
	Claim, Message, Suggestion string
}

// Skipped is a rule that met something it cannot know, and why.
type Skipped struct{ Rule, Reason string }

// Check lints the skills in a file system. A broken skill is a finding; the error is for a missing
// path, or a mistake in the options or the configuration.
func Check(fsys fs.FS, options CheckOptions) (*CheckReport, error) {
	files := tree.New(fsys, ".", options.RealModes)
	settings, err := config.Load(files, options.Config, config.Flags{
		Presets: options.Presets, Hosts: options.Hosts, Ignore: options.Ignore,
	})
	if err != nil {
		return nil, err
	}
	found, err := unit.Discover(files, pathsOrRoot(options.Paths), settings.Excludes)
	if err != nil {
		return nil, err
	}
	result := lint.Run(found, &lint.Plan{
		Rules: rules.All(), Settings: settings.Settings, Hosts: settings.Hosts, Strict: options.Strict,
		NoSuppressions: options.NoSuppressions,
	})
	report := &CheckReport{Passed: result.Passed, Skills: result.Summary.Skills, Suppressed: result.Summary.Suppressed}
	for _, f := range result.Findings {
		report.Findings = append(report.Findings, Finding{
			Rule: f.Rule, Severity: f.Severity.String(), Skill: f.Skill, Path: f.Path,
			Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
			Fingerprint: f.Fingerprint, Claim: f.Claim, Message: f.Message, Suggestion: f.Suggestion,
		})
	}
	for _, skipped := range result.Skipped {
		report.Skipped = append(report.Skipped, Skipped(skipped))
	}
	return report, nil
}

func pathsOrRoot(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	clean := make([]string, len(paths))
	for i, name := range paths {
		clean[i] = path.Clean(name)
	}
	return clean
}
