package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/lsp"
	"github.com/skillvet/skillvet/core/internal/snapshot"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Show findings in an editor as you type",
		Long: "Run a language server on standard input and output. An editor starts it; docs/editors.md has\n" +
			"the set-up for VS Code, Neovim and Helix.\n\n" +
			"Exit status: 0 after a shutdown request, 1 if the editor left without one, 2 it could not start.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.Stdin == nil {
				return errors.New("lsp needs standard input, which there is none of here")
			}
			if !lsp.Serve(lsp.System{
				In: a.Stdin, Out: a.Stdout, Disk: snapshot.New(a.FS, a.Dir, a.Chmod != nil),
				Path: a.path, Git: a.Git, Sleep: a.Sleep, Version: core.Version,
			}) {
				a.status = exitFail
			}
			return nil
		},
	}
	// Many clients pass these to any server.
	command.Flags().Bool("stdio", false, "use standard input and output, which is the only way")
	command.Flags().Int("clientProcessId", 0, "")
	_ = command.Flags().MarkHidden("clientProcessId")
	return command
}
