package config

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// globs are valid path patterns, each of which also covers everything below what it names.
type globs []string

func (g globs) match(relative string) bool {
	// macOS stores names decomposed, and people type them composed.
	relative = norm.NFC.String(relative)
	return slices.ContainsFunc(g, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, relative) })
}

// Glob checks a path pattern, and prepares it for [MatchGlobs].
func Glob(typed string) (string, error) {
	switch {
	case typed == "":
		return "", errors.New("a pattern is empty")
	case tree.Within("..", path.Clean(typed)):
		return "", fmt.Errorf("pattern %s leads out of the folder that it starts from", diag.Quote(typed))
	case typed[0] == '!':
		return "", fmt.Errorf(`pattern %s starts with "!", and patterns cannot be negated`, diag.Quote(typed))
	case strings.Contains(typed, `\`):
		return "", fmt.Errorf(`pattern %s has a backslash; separate folders with "/"`, diag.Quote(typed))
	case !doublestar.ValidatePattern(typed):
		return "", fmt.Errorf("pattern %s has a bracket or brace without its partner", diag.Quote(typed))
	}
	return path.Join(strings.TrimSuffix(path.Clean("./"+norm.NFC.String(typed)), "/**"), "**"), nil
}
