//go:build !playground

package cli

import "github.com/spf13/cobra"

// commands lists every command, in the order of the help.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.checkCommand(),
		a.auditCommand(),
		a.indexCommand(),
		a.hostsCommand(),
		a.doctorCommand(),
		a.capabilitiesCommand(),
		a.diffCommand(),
		a.lineageCommand(),
		a.approveCommand(),
		a.verifyCommand(),
		a.rulesCommand(),
		a.initCommand(),
		a.lspCommand(),
	}
}
