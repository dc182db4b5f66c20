//go:build playground

package cli

import "github.com/spf13/cobra"

// commands lists only what the playground runs. The linker drops the rest, a tenth of the download.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{a.checkCommand(), a.hostsCommand(), a.capabilitiesCommand(), a.diffCommand()}
}
