package resolve

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Include is an "@path" in an instruction file, for which a host puts in that file's text.
type Include struct {
	// Span and Text leave out the "@".
	Span diag.Span
	Text string
	// Candidates are the FS paths that it may mean: from the file's folder, then from the root.
	Candidates []string
	// IsPlainlyFile tells that it cannot be a handle, a package or a decorator.
	IsPlainlyFile bool
}

// includedExtensions are those of the files that people import.
const includedExtensions = ".md .mdc .mdx .markdown .txt .rst .json .yaml .yml .toml"

// Includes returns the relative imports of a file, outside its code and comments.
func Includes(file *unit.File) []Include {
	doc, text := file.Markdown(), file.Text().Text
	var includes []Include
	for at := 0; doc != nil; {
		next := strings.IndexByte(text[at:], '@')
		if next < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:at+next])
		at += next + 1
		if at > 1 && !unicode.IsSpace(before) {
			continue
		}
		word := text[at:]
		if end := strings.IndexFunc(word, endsInclude); end >= 0 {
			word = word[:end]
		}
		word = strings.TrimRight(word, ".,:;!?)*_")
		_, inCode := doc.CodeSpanAt(at)
		if !strings.ContainsAny(word, "./") || strings.ContainsAny(word, "<>{}[]*$@:\\") || strings.Contains(word, "...") ||
			strings.ContainsAny(word[:1], "/~") || strings.HasPrefix(word, "path/to/") ||
			inCode || doc.InCodeBlock(at) || doc.InComment(at) || doc.BlockAt(at) < 0 {
			continue
		}
		includes = append(includes, Include{
			Span: diag.Span{Start: at, End: at + len(word)}, Text: word,
			Candidates: []string{path.Join(tree.Parent(file.Path), word), path.Join(file.Repo, word)},
			IsPlainlyFile: literal.InList(includedExtensions, path.Ext(word)) ||
				strings.HasPrefix(word, "./") || strings.HasPrefix(word, "../"),
		})
	}
	return includes
}

func endsInclude(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("#|`\"'(", r) || r >= utf8.RuneSelf && unicode.IsPunct(r)
}

// IsMissing reports whether an import in the file at a spot is known to have no target.
func (i Include) IsMissing(in unit.Spot) bool {
	return tree.Within(in.Repo, i.Candidates[0]) && !slices.ContainsFunc(i.Candidates, func(candidate string) bool {
		return tree.Within(in.Repo, candidate) && Exists(in.Tree, in.Repo, candidate)
	})
}
