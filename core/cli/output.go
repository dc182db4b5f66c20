package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/report"
)

// output is the --format and --output flags, which every command has.
type output struct {
	*app
	format choice
	file   string
	// staysOutside keeps the report out of a unit even where that is the whole repository.
	staysOutside bool
}

// addOutput gives a command the two flags. The first format is the default.
func (a *app) addOutput(command *cobra.Command, formats ...string) *output {
	o := &output{app: a, format: choice{formats[0], formats}}
	command.Flags().Var(&o.format, "format", "output `FORMAT`: "+strings.Join(formats, ", "))
	command.Flags().StringVarP(&o.file, "output", "o", "", "write the report to `FILE`; - is standard output")
	command.PersistentPreRunE = func(command *cobra.Command, args []string) error {
		// The hidden command that completes a word is given an empty one.
		if slices.Contains(args, "") && !command.Hidden {
			return errors.New("an argument is empty")
		}
		if o.file == "-" {
			o.file = ""
		}
		return o.protectInputs(command, args)
	}
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return o
}

// onTerminal reports whether a person is watching the report.
func (o *output) onTerminal() bool { return o.file == "" && o.StdoutIsTerminal }

// style follows no-color.org.
func (o *output) style() report.Style {
	return report.Style{Colour: o.onTerminal() && o.getenv("NO_COLOR") == "" && o.getenv("TERM") != "dumb"}
}

func (o *output) write(text string) error {
	if o.file != "" {
		return o.writeFile(o.file, []byte(text))
	}
	if _, err := io.WriteString(o.Stdout, text); err != nil {
		return errors.New("cannot write the report: " + diag.Cause(err))
	}
	return nil
}

func (o *output) writeJSON(value any) error {
	text, err := report.JSON(value)
	if err != nil {
		return err
	}
	return o.write(text)
}

// writeFile writes, atomically, to a path as the user typed it.
func (a *app) writeFile(typed string, data []byte) error {
	if a.WriteFile == nil {
		return fmt.Errorf("cannot write %s: files are read-only here", typed)
	}
	if err := a.WriteFile(a.path(typed), data); err != nil {
		return fmt.Errorf("cannot write %s: %s", typed, diag.Cause(err))
	}
	return nil
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if value = strings.ToLower(value); !slices.Contains(c.allowed, value) {
		return errors.New("use one of " + strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}
