// Package cli is the skillvet command line. Every target calls [Run] with its own [System].
package cli

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/snapshot"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// The exit statuses that every command shares.
const (
	exitPass = iota
	exitFail
	exitUsage
)

// app is one run of the command line.
type app struct {
	System
	// status is the exit status of a command that ran. A command that returns an error exits 2.
	status int
	// onProgress is nil unless a person is watching.
	onProgress func(done, total int)
	// showStep tells a person who is watching what the run is waiting for.
	showStep func(text string)
}

// Run runs one command line, without the program's name, and returns its exit status. It keeps
// nothing between calls.
func Run(args []string, system System) int {
	a := &app{System: system, showStep: func(string) {}}
	if system.StderrIsTerminal && a.getenv("TERM") != "dumb" {
		line := startProgress(system.Stderr)
		defer line.stop()
		a.showStep = line.step
		a.Stdout, a.Stderr, a.onProgress = afterProgress{line, system.Stdout}, afterProgress{line, system.Stderr}, line.count
	}
	root := a.rootCommand()
	// Cobra reads os.Args when given nil.
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	if err := root.Execute(); err != nil {
		_, _ = fmt.Fprintln(a.Stderr, "skillvet: "+diag.Safe(err.Error()))
		return exitUsage
	}
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	// With no command, skillvet is "check", flags and all.
	root := a.checkCommand()
	root.Use, root.Version = "skillvet", core.Version
	root.Long = "skillvet checks agent skills, the plugins that ship them and instruction files such as\n" +
		"AGENTS.md, offline. Is what they say true, will they load, and can they do more than when\n" +
		"they were approved?\n\nWith no command it runs \"check .\", and takes that command's flags."
	root.Example = "  skillvet check skills/\n  skillvet doctor\n  skillvet diff --base main\n  skillvet rules broken-link"
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Args = unknownCommand
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, command.CommandPath()+" --help")
	})
	root.AddCommand(a.commands()...)
	return root
}

func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if args[0] == "version" {
		return errors.New(`unknown command "version"; did you mean --version?`)
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if nearest := near.Word(args[0], names); nearest != "" {
		return fmt.Errorf("unknown command %s; did you mean %s?", diag.Quote(args[0]), nearest)
	}
	return fmt.Errorf("unknown command %s; to check a path, run %s", diag.Quote(args[0]),
		diag.Quote("skillvet check "+args[0]))
}

// atMostOne refuses a second argument of the kind that usage names.
func atMostOne(kind string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("%s takes one %s; see %q", command.Name(), kind, command.CommandPath()+" --help")
		}
		return nil
	}
}

// newSnapshot returns the system's files as they are now.
func (a *app) newSnapshot() *snapshot.Snapshot {
	files := snapshot.New(a.FS, a.Dir, a.Chmod != nil)
	files.Progress = a.onProgress
	return files
}

// newTree returns a fresh view of the system's files.
func (a *app) newTree() *tree.Tree { return a.newSnapshot().Tree() }

// path turns a path as the user typed it into an FS path.
func (a *app) path(typed string) string {
	if a.Path != nil {
		return a.Path(typed)
	}
	if !path.IsAbs(typed) {
		typed = "/" + a.Dir + "/" + typed
	}
	return path.Clean("./" + strings.TrimPrefix(path.Clean(typed), "/"))
}

// paths is [app.path] for a command's arguments. None means the working directory.
func (a *app) paths(typed []string) []string {
	if len(typed) == 0 {
		return []string{a.Dir}
	}
	paths := make([]string, len(typed))
	for i, name := range typed {
		paths[i] = a.path(name)
	}
	return paths
}

func (a *app) getenv(name string) string {
	if a.Getenv == nil {
		return ""
	}
	return a.Getenv(name)
}
