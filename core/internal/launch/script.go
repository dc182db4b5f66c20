package launch

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// FromRoot returns the path that follows a variable for the plugin's root. It fails when the rest
// of the word is not literal.
func FromRoot(word string) (name string, ok bool) {
	for _, variable := range plugin.RootVariables {
		if name, ok = afterVariable(word, variable); ok {
			return name, true
		}
	}
	return "", false
}

// afterVariable cuts $NAME/, ${NAME}/ or ${NAME:-fallback}/ from the start of a word.
func afterVariable(word, variable string) (string, bool) {
	rest, ok := strings.CutPrefix(word, "$"+variable)
	if !ok {
		if rest, ok = strings.CutPrefix(word, "${"+variable); !ok || !strings.HasPrefix(rest, "}") &&
			!strings.HasPrefix(rest, ":") {
			return "", false
		}
		end := strings.Index(rest+"/", "}/")
		if end < 0 {
			return "", false
		}
		rest = rest[end+1:]
	}
	name, hasSlash := strings.CutPrefix(rest+"/", "/")
	return strings.TrimSuffix(name, "/"), hasSlash && isLiteral(name)
}

func isLiteral(word string) bool { return !strings.ContainsAny(word, "$*?<>{}[]`\\") }

// IsRelative reports whether a word is a literal path from the working directory.
func IsRelative(word string) bool {
	return isLiteral(word) && !path.IsAbs(word) && !strings.HasPrefix(word, "~")
}

// HasShebang tells "#!/bin/sh" from Rust's "#![allow(…)]".
func HasShebang(text string) bool {
	return strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, "#![")
}

// NoModes is the reason for skipping a check of the execute bit.
const NoModes = "file modes are not known here"

// Obstacle is why a script cannot run.
type Obstacle struct {
	// Message ends a sentence about the script.
	Message, Suggestion string
	Fix                 *diag.Fix
}

// ObstacleTo returns what stops a script on Linux and macOS, or nil. isDirect says that no interpreter
// is named, and inShell that a shell starts it, which runs a file without a shebang itself.
func ObstacleTo(u *unit.Unit, file *unit.File, isDirect, inShell bool) (obstacle *Obstacle, neededModes bool) {
	type start struct {
		file              *unit.File
		isDirect, inShell bool
	}
	type answer struct {
		obstacle    *Obstacle
		neededModes bool
	}
	found := unit.Memo(u, start{file, isDirect, inShell}, func() (found answer) {
		u.With(file, func() { found.obstacle, found.neededModes = findObstacle(file, isDirect, inShell) })
		return found
	})
	return found.obstacle, found.neededModes
}

func findObstacle(file *unit.File, isDirect, inShell bool) (obstacle *Obstacle, neededModes bool) {
	extension := strings.TrimPrefix(path.Ext(file.Path), ".")
	language := command.LanguageNamed(extension)
	if extension == "exe" || extension == "bat" || language == command.PowerShell {
		return nil, false
	}
	// A compiled program has no text.
	if source := file.Text(); source != nil {
		hasShebang := HasShebang(source.Text)
		firstLine, _, _ := strings.Cut(source.Raw, "\n")
		switch {
		case strings.HasSuffix(firstLine, "\r") && (isDirect && hasShebang || language == command.Shell):
			return &Obstacle{
				"has CRLF line endings", "save it with LF line endings, and set eol=lf in .gitattributes",
				&diag.Fix{File: file.Target.Path, UnixLineEndings: true},
			}, false
		case !isDirect || inShell && (language == "" || language == command.Shell):
		case hasShebang && source.HasBOM():
			return &Obstacle{
				"has a byte-order mark before its shebang", "save it as UTF-8 without one",
				&diag.Fix{File: file.Target.Path, DropBOM: true},
			}, false
		case !hasShebang && language != "":
			return &Obstacle{
				Message: "is run directly and has no shebang", Suggestion: "start it with a #! line, or name its interpreter",
			}, false
		}
	}
	if !isDirect || !file.Tree.ModesKnown {
		return nil, isDirect
	}
	// A .cmd file is for Windows, unless it opens with the ":" that makes it a shell script too.
	if extension == "cmd" && (file.Text() == nil || !strings.HasPrefix(file.Text().Text, ":")) {
		return nil, false
	}
	if isSet, isKnown := file.ExecuteBit(); isSet || !isKnown {
		return nil, false
	}
	return &Obstacle{
		"is run directly and is not executable", "set its execute bit, or name its interpreter",
		&diag.Fix{File: file.Target.Path, Executable: true},
	}, false
}
