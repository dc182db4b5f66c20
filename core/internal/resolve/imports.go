package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Import is a file that a script loads or runs, and that may lie near it.
type Import struct {
	// Span and Text are the module's name or the path as written, without quotes.
	Span diag.Span
	Text string
	// Candidates are the FS paths that would satisfy it.
	Candidates []string
	// Module is a Python module's dotted name, if it may also come from a package or sys.path.
	Module string
	// Optional tells that the script carries on without it, or that it may be no file at all.
	Optional bool

	language command.Language
	folder   string
	// isFrom marks the module of Python's "from a import b".
	isFrom bool
}

// Imports returns the imports of a Python, JavaScript or shell script, less those that can only be
// the language's own or a package's.
func Imports(u *unit.Unit, file *unit.File) []Import {
	language := command.LanguageOfFile(file.Path)
	if language == "" || file.Text() == nil {
		return nil
	}
	text, folder := file.Text().Text, tree.Parent(file.Target.Path)
	var imports []Import
	switch language {
	case command.Python:
		imports = pythonImports(cutAfterLast(text, "import "), folder, u.Dir)
	case command.JavaScript:
		imports = javaScriptImports(cutAfterLast(text, "./"), folder)
	case command.Shell:
		imports = shellImports(text, folder)
	default:
	}
	for i := range imports {
		imports[i].language, imports[i].folder = language, folder
	}
	return imports
}

// cutAfterLast cuts a text after the last line with a word. Imports mostly stand at the top.
func cutAfterLast(text, word string) string {
	at := strings.LastIndex(text, word)
	if at < 0 {
		return ""
	}
	line, _, _ := strings.Cut(text[at:], "\n")
	return text[:at+len(line)]
}

// Target returns the real FS path of the first candidate that exists, or "".
func (i *Import) Target(t *tree.Tree, repo string) string {
	for _, candidate := range i.Candidates {
		if target := t.Resolve(repo, repo, tree.Rel(repo, candidate)); target.Exists() {
			return target.Path
		}
	}
	return ""
}

// Respell returns the import's text for the file that took another's place, or "" if more than the
// text would have to change.
func (i *Import) Respell(old, renamed string) string {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	switch {
	case i.language == command.Python:
		// The code below "import a" uses the name too, so only "from a import b" can be mended.
		from, to := path.Base(stem(old)), path.Base(stem(renamed))
		start, ok := strings.CutSuffix(i.Text, from)
		if !ok || !i.isFrom || tree.Parent(old) != tree.Parent(renamed) || strings.ContainsAny(to, "-. ") {
			return ""
		}
		return start + to
	case strings.ContainsAny(renamed[len(commonFolder(old, renamed)):], " \"'`$\\"):
		return ""
	case i.language == command.Shell:
		if start, ok := strings.CutSuffix(i.Text, tree.Rel(i.folder, old)); ok {
			return start + tree.Rel(i.folder, renamed)
		}
		return ""
	}
	written := path.Join(i.folder, i.Text)
	if stem(old) != written && stem(old) != stem(written) || path.Ext(old) != path.Ext(renamed) {
		return ""
	}
	text := tree.Rel(i.folder, stem(renamed)) + strings.TrimPrefix(written, stem(old))
	if !strings.HasPrefix(text, "../") {
		text = "./" + text
	}
	return text
}

func commonFolder(a, b string) string {
	for a != "." && !tree.Within(a, b) {
		a = tree.Parent(a)
	}
	return strings.TrimPrefix(a, ".")
}

// javaScriptEndings are what Node, bundlers and TypeScript try after a path.
var javaScriptEndings = []string{
	"", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".d.ts", ".json",
}

func javaScriptImports(text, folder string) []Import {
	if !literal.ContainsAny(text, `"./ './ "../ '../`) {
		return nil
	}
	tokens, _ := lex.JavaScript(text)
	var imports []Import
	tryEnds := -1
	for i, token := range tokens {
		if token.Is("try") && i+1 < len(tokens) && tokens[i+1].Is("{") {
			tryEnds = max(tryEnds, tokens[i+1].Partner)
		}
		if i == 0 || token.Kind != lex.String || token.End-token.Start != len(token.Text)+len(`""`) ||
			!strings.HasPrefix(token.Text, "./") && !strings.HasPrefix(token.Text, "../") {
			continue
		}
		before := tokens[i-1]
		if before.Is("(") && i > 1 && before.Partner == i+1 && !tokens[i-2].Is("from") {
			before = tokens[i-2]
		}
		if !before.Is("from") && !before.Is("import") && !before.Is("require") {
			continue
		}
		found := Import{Span: diag.Span{Start: token.Start + 1, End: token.End - 1}, Text: token.Text, Optional: i < tryEnds}
		name := path.Join(folder, token.Text)
		stems := []string{name}
		if extension := path.Ext(name); literal.InList(".js .mjs .cjs .jsx", extension) {
			stems = append(stems, strings.TrimSuffix(name, extension)) // TypeScript imports a.ts as a.js.
		}
		for _, ending := range javaScriptEndings {
			for _, stem := range stems {
				if ending != "" || stem == name {
					found.Candidates = append(found.Candidates, stem+ending)
				}
			}
		}
		imports = append(imports, found)
	}
	return imports
}

// shellImports finds the scripts that are run or sourced from a folder that a variable or a
// substitution gives. That is nearly always the script's own.
func shellImports(text, folder string) []Import {
	if !literal.ContainsAny(text, ".sh .bash .py .js .mjs") {
		return nil
	}
	var imports []Import
	for _, c := range command.Parse(text) {
		script, ok := c.Script()
		written := strings.TrimSuffix(text[script.Start:script.End], `"`)
		at := strings.LastIndexAny(written, `$)}"`)
		if !ok || at < 0 || !strings.Contains(written, "$") {
			continue
		}
		_, rest, _ := strings.Cut(written[at:], "/")
		if command.LanguageOfFile(rest) == "" {
			continue
		}
		end := script.Start + len(written)
		imports = append(imports, Import{
			Span: diag.Span{Start: end - len(rest), End: end}, Text: rest, Candidates: []string{path.Join(folder, rest)},
			Optional: c.MayFail || slices.ContainsFunc([]string{"-f", "-x", "-e", "-r"}, func(test string) bool {
				return strings.Contains(text, test+" "+written)
			}),
		})
	}
	return imports
}
