package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Where the git base comes from when --base is not given. The variable is that of Magpie's validator.
const (
	baseVariable = "SKILL_VALIDATOR_BASE_REF"
	defaultBase  = "origin/main"
)

func (c *check) addBase(command *cobra.Command) {
	command.Flags().StringVar(&c.baseRef, "base", "",
		"the git `REF` that the rule dropped-trigger compares with (default $"+baseVariable+", else "+defaultBase+")")
}

// base fails only on a ref that the user typed. With any other, the rule that needs it is skipped.
func (c *check) base(skills []*unit.Location) (*lint.Base, error) {
	base := lint.NewBase(c.Git, cmp.Or(c.baseRef, c.getenv(baseVariable), defaultBase), skills)
	if c.baseRef != "" {
		if err := base.Verify(skills); err != nil {
			return nil, fmt.Errorf("--base: %w", err)
		}
	}
	return base, nil
}
