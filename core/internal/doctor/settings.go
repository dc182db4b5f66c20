package doctor

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Settings files also hold tokens and private paths. So nothing of their text is ever printed, not even a
// parser's message: only the key that matters, and its line.

// setting is one value in a settings file. Its Kind is Absent when no file has it.
type setting struct {
	jsondoc.Value
	// file is the path as reports show it.
	file   string
	source *diag.Source
}

// layers are the same setting in several files. A later one overrides an earlier.
type layers []setting

type dialect bool

const (
	strictJSON   dialect = false
	withComments dialect = true
)

// readText returns a settings file's text, or nil. A file that is there and cannot be read is noted.
func (e *exam) readText(name string) *diag.Source {
	if name == "" {
		return nil
	}
	e.settingsFiles = append(e.settingsFiles, name)
	if e.inProject(name) && e.isRepository() && !tree.Within(e.repo, e.Home) &&
		e.Tree.Resolve(e.repo, e.repo, tree.Rel(e.repo, name)).Kind == tree.Outside {
		e.noteUnread(name, "a symlink leads out of the project")
		return nil
	}
	text, err := e.Tree.ReadChosen(name, jsondoc.MaxBytes)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			e.noteUnread(name, diag.Cause(err))
		}
		return nil
	}
	if diag.IsUTF16(text) {
		e.noteUnread(name, "it is UTF-16, not UTF-8")
		return nil
	}
	return diag.NewSource(text)
}

// outsideProject is why a skills folder that a project's settings add is not read.
const outsideProject = "the project's settings name it, and it is outside the project"

func (e *exam) noteUnread(name, reason string) {
	if unread := (Unread{e.Tree.Show(name), reason}); !slices.Contains(e.unread, unread) {
		e.unread = append(e.unread, unread)
	}
}

func (e *exam) readJSON(dialect dialect, names ...string) (read layers) {
	for _, name := range names {
		source := e.readText(name)
		if source == nil || strings.TrimSpace(source.Text) == "" {
			continue
		}
		value, err := jsondoc.Parse(source.Text)
		syntax, isSyntax := errors.AsType[*jsondoc.SyntaxError](err)
		// The library recurses without a limit, so it gets no text that could be deeply nested.
		const maxOpenings = 5000
		if isSyntax && dialect == withComments &&
			strings.Count(source.Text, "[")+strings.Count(source.Text, "{") <= maxOpenings {
			// Comments and trailing commas become spaces, so offsets stay as they are.
			standard, failure := hujson.Standardize([]byte(source.Text + "\n"))
			if failure != nil {
				e.noteUnread(name, "it is not valid JSON")
				continue
			}
			value, err = jsondoc.Parse(string(standard))
			syntax, isSyntax = errors.AsType[*jsondoc.SyntaxError](err)
		}
		switch {
		case isSyntax:
			e.noteUnread(name, "it is not valid JSON at line "+strconv.Itoa(source.LineNumber(syntax.Span.Start)))
		case err != nil:
			e.noteUnread(name, err.Error())
		default:
			read = append(read, setting{value, e.Tree.Show(name), source})
		}
	}
	return read
}

func (s setting) with(value jsondoc.Value) setting { return setting{value, s.file, s.source} }

// get returns the value that keys lead to in the last file that has one.
func (l layers) get(keys ...string) setting {
	for _, file := range slices.Backward(l) {
		if value := file.Get(keys...); value.Exists() {
			return file.with(value)
		}
	}
	return setting{}
}

// items returns the items of a list that hosts merge from all the files.
func (l layers) items(keys ...string) (items []setting) {
	for _, file := range l {
		for _, item := range file.Get(keys...).Items {
			items = append(items, file.with(item))
		}
	}
	return items
}

// member is a key of an object, and its value.
type member struct {
	key string
	setting
}

// members returns the members of an object in all the files, in order.
func (l layers) members(keys ...string) (members []member) {
	for _, file := range l {
		for _, field := range file.Get(keys...).Fields {
			members = append(members, member{field.Key, file.with(field.Value)})
		}
	}
	return members
}

func (s setting) isFalse() bool { return s.Kind == jsondoc.Bool && s.Text == "false" }

// reason returns a reason that points at the setting's line.
func (s setting) reason(status Status, message, suggestion string) []Reason {
	return []Reason{{
		Cause: causeSetting, Status: status, Message: message, Suggestion: suggestion,
		Path: s.file, Line: s.source.LineNumber(s.Span.Start),
	}}
}

// turnsOff returns a reason that names the key, if the setting is false.
func (s setting) turnsOff(key, what string) []Reason {
	if !s.isFalse() {
		return nil
	}
	return s.reason(NotOffered, key+" is false, which turns off "+what, "set it to true")
}

// disabledByList is the restriction of a list of skills that are switched off.
func disabledByList(key string, list []setting, same func(a, b string) bool) func(*offer) []Reason {
	return func(o *offer) []Reason {
		for _, item := range list {
			if same(item.Text, o.name) {
				return item.reason(NotOffered, key+" lists the skill", "take it off that list")
			}
		}
		return nil
	}
}

// matches reports whether a name fits a pattern in which "*" and "?" are the only special characters.
func matches(pattern, name string) bool {
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "/", "\x00")
	matched, _ := path.Match(escape.Replace(pattern), strings.ReplaceAll(name, "/", "\x00"))
	return matched
}
