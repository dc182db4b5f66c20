package core

import (
	"context"
	"io/fs"
	"path"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/snapshot"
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
	// Baseline is the path of a file that --write-baseline wrote. The findings in it are left out.
	Baseline string
	// IgnoreClaims takes what --ignore-claim does.
	IgnoreClaims []string
	// Strict makes warnings fail the check.
	Strict bool
	// NoSuppressions disregards Baseline, IgnoreClaims and the comments with which a skill silences rules.
	// Set it to vet a stranger's skill.
	NoSuppressions bool
	// RealModes says that the file system reports real permission bits, as [os.DirFS] does on Unix.
	// Without it, the checks that need them are listed as skipped.
	RealModes bool
}

// Check lints the skills, plugins and instruction files in a file system. A broken one is a finding;
// the error is for a missing path, or a mistake in the options or the configuration.
func Check(fsys fs.FS, options CheckOptions) (*CheckReport, error) {
	return CheckContext(context.Background(), fsys, options)
}

// CheckContext is [Check] that stops early, with the context's error, when the context ends.
func CheckContext(ctx context.Context, fsys fs.FS, options CheckOptions) (*CheckReport, error) {
	var strict *bool
	if options.Strict {
		strict = &options.Strict
	}
	outcome, err := engine.Check(ctx, snapshot.New(fsys, ".", options.RealModes), engine.Settings{
		Paths: pathsOrRoot(options.Paths), ConfigFile: options.Config,
		Flags:    config.Flags{Presets: options.Presets, Hosts: options.Hosts, Ignore: options.Ignore, Strict: strict},
		Baseline: options.Baseline, IgnoreClaims: options.IgnoreClaims, NoSuppressions: options.NoSuppressions,
	})
	if err != nil {
		return nil, err
	}
	return newCheckReport(outcome.Result), nil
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
