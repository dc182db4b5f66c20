package lex

import (
	"testing"

	"github.com/skillvet/skillvet/core/internal/command"
)

// fuzzLexer holds a lexer to what the analysers rely on: tokens in order and inside the text, and brackets that pair.
func fuzzLexer(f *testing.F, lexer func(string) ([]Token, *command.Problem), seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens, problem := lexer(text)
		if problem != nil && (problem.Offset < 0 || problem.Offset > len(text)) {
			t.Errorf("a problem at %d of %d bytes", problem.Offset, len(text))
		}
		at := 0
		for i, token := range tokens {
			if token.Start < at || token.End < token.Start || token.End > len(text) {
				t.Fatalf("token %d is %+v, after offset %d of %d", i, token, at, len(text))
			}
			at = token.End
			if token.Kind == Open &&
				(token.Partner <= i || token.Partner < len(tokens) && tokens[token.Partner].Partner != i) {
				t.Fatalf("bracket %d has partner %d", i, token.Partner)
			}
		}
	})
}

func FuzzShell(f *testing.F) {
	fuzzLexer(f, Shell, "a=$(b `c`) d <<E | e\n${f:-g}\nE\n", "if then\nfor (( ;\ncase a in b) ;; esac # c")
}

func FuzzPython(f *testing.F) {
	fuzzLexer(f, Python, "def f(a):\n\treturn f'{a!r:>{w}}' + r'\\'' # b\n", "x = '''open\n  (]\\\n")
}

func FuzzJavaScript(f *testing.F) {
	fuzzLexer(f, JavaScript, "#!/a\nif (a) /b/.test(`c${d / 2}`) // e", "@a class B { c = <p>it's</p> } '\\")
}

func FuzzPowerShell(f *testing.F) {
	fuzzLexer(f, PowerShell, "<# a #>$b = \"c $(d 'e')\" | f -g `\n@{h=1}", "@'\na\n'@ ([")
}
