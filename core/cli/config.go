package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// configFile is the --config and --no-config flags of the commands that read skillvet.toml.
type configFile struct {
	app      *app
	typed    string
	disabled bool
}

func (a *app) addConfigFile(command *cobra.Command) *configFile {
	f := &configFile{app: a}
	command.Flags().StringVar(&f.typed, "config", "", "read `FILE` instead of the nearest "+config.FileName)
	command.Flags().BoolVar(&f.disabled, "no-config", false, "read no "+config.FileName)
	return f
}

// find returns the FS path of the file to read, or "" for none.
func (f *configFile) find(t *tree.Tree) (string, error) {
	switch {
	case f.disabled && f.typed != "":
		return "", errors.New("give --config or --no-config, not both")
	case f.disabled:
		return "", nil
	case f.typed != "":
		return f.app.path(f.typed), nil
	}
	return config.Find(t), nil
}

func (f *configFile) load(t *tree.Tree, flags config.Flags) (*config.Config, error) {
	file, err := f.find(t)
	if err != nil {
		return nil, err
	}
	return config.Load(t, file, flags)
}
