package lsp

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// maxCompletions is more files than a person would scroll through. Typing on narrows them.
const maxCompletions = 500

// completePath offers the unit's files in a link, in code, or after a slash.
func (c *cursor) completePath() (items []completion) {
	line := c.typed()
	start := strings.LastIndexAny(line, " \t(`\"'<[=") + 1
	word, isLink := line[start:], strings.HasSuffix(line[:start], "](")
	inCode := strings.Count(line, "`")%2 == 1 || c.parsed.Markdown().InCodeBlock(c.offset-1)
	if !isLink && !inCode && !strings.Contains(word, "/") {
		return nil
	}
	// A link starts from its own file, and other paths from the unit or from a variable that stands for it.
	from := c.unit.Dir
	if isLink {
		from = tree.Parent(c.file)
	}
	if first, rest, isPath := strings.Cut(word, "/"); isPath && (first == "." || strings.ContainsAny(first, "${")) {
		word = rest
	}
	for _, file := range c.unit.Files() {
		name := tree.Rel(from, file.Path)
		if isLink {
			name = strings.ReplaceAll(name, " ", "%20")
		}
		if file != c.parsed && len(items) < maxCompletions && diag.Safe(name) == name &&
			(strings.HasPrefix(name, word) || strings.HasPrefix(path.Base(name), word)) {
			items = append(items, completion{name, completionFile, nil, c.replacing(len(word), name)})
		}
	}
	return items
}

// mention returns the path under the cursor if it leads somewhere.
func (c *cursor) mention() *claim.Mention {
	mentions := claim.In(c.unit, c.parsed)
	if i := slices.IndexFunc(mentions, func(m *claim.Mention) bool { return c.isOn(m.Span) && m.Exists() }); i >= 0 {
		return mentions[i]
	}
	return nil
}

// namedFile returns the FS path of the file that the path or link under the cursor names, or "".
func (c *cursor) namedFile() string {
	if m := c.mention(); m != nil && m.Target.Kind == tree.File {
		return m.Target.Path
	}
	return ""
}

func (c *cursor) describePath() *hover {
	m := c.mention()
	if m == nil {
		return nil
	}
	about := "a folder"
	if info, err := c.unit.Tree.Lstat(m.Target.Path); err == nil && !info.IsDir() {
		about = diag.Count(int(info.Size()), "byte")
	}
	if c.unit.Kind.IsFolder() && !tree.Within(c.unit.Dir, m.Target.Path) {
		about += ", outside the " + c.unit.Kind.String()
	}
	return &hover{plainText(diag.Safe(c.unit.Tree.Show(m.Target.Path)) + " (" + about + ")"), c.rangeOf(m.Span)}
}
