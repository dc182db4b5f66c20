package code

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
)

// call is a signature: what a function of Python or JavaScript does.
type call struct {
	// names holds full names separated by spaces. Each may end in alternatives, as in
	// "os.remove|unlink". "m.*" is any function of a module, and ".name" a method of any object.
	names string
	does  capability.Name
	// detail finds the host, path or variable. Without it, the detail is the function's name for
	// the capabilities that name a means. For [capability.Exec] the arguments are then read as a command line.
	detail func(*code, site) string
	// when is any further condition.
	when func(*code, site) bool
	// light marks what is too small to matter, whatever its detail.
	light bool
}

// reads stands for a capability in the signature of a function that only reads a file, which is
// [capability.Credentials] if the file holds any.
const reads capability.Name = "reads"

// library is what the analyser knows of one language.
type library struct {
	byName map[string][]call
	// global prefixes a name that is neither imported nor defined.
	global string
	// environments are the objects that hold the environment.
	environments []string
	// normal gives the one spelling of a name that the signatures use.
	normal func(name string) string
	// packageOf returns the third-party package that provides a module, or "".
	packageOf func(module string) string
	ecosystem string
}

func indexCalls(signatures []call) map[string][]call {
	index := map[string][]call{}
	for _, known := range signatures {
		for names := range strings.FieldsSeq(known.names) {
			cut := strings.LastIndexByte(names, '.') + 1
			for last := range strings.SplitSeq(names[cut:], "|") {
				index[names[:cut]+last] = append(index[names[:cut]+last], known)
			}
		}
	}
	return index
}

func (l *library) lookup(name string) []call {
	if signatures, ok := l.byName[name]; ok {
		return signatures
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		return l.byName[name[:dot]+".*"]
	}
	return nil
}

// inEnvironment returns what follows the environment's object in a name.
func (l *library) inEnvironment(name string) (rest string, ok bool) {
	for _, object := range l.environments {
		if rest, ok := strings.CutPrefix(name, object); ok && (rest == "" || rest[0] == '.') {
			return strings.TrimPrefix(rest, "."), true
		}
	}
	return "", false
}
