package markdown

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// expectSameAsGoldmark compares the quick reading of a text with goldmark's reading of all of it.
func expectSameAsGoldmark(t *testing.T, text string) {
	t.Helper()
	if checkLimits(text) != nil {
		return
	}
	show := func(read func(*builder, int)) string {
		d := parseWith(text, 0, read)
		var blocks strings.Builder
		for _, block := range d.Blocks {
			details := *block.Details
			block.Details = nil
			fmt.Fprintf(&blocks, "%+v %+v\n", block, details)
		}
		return fmt.Sprintf("%s%+v\n%v %v %v", &blocks, d.Links, d.CodeSpans, d.Comments, d.htmlIDs)
	}
	if got, want := show((*builder).readStretches), show((*builder).readRest); got != want {
		t.Fatalf("%q\ngot  %s\nwant %s", text, got, want)
	}
}

func FuzzStretches(f *testing.F) {
	f.Add("# A\n\nRun `a.py`:\n- b\n  1. c\n\n  d\n\n---\n```sh\n# e\n```\n| f |\n|---|\n")
	f.Add("## [A](a.md)\n> b\n  ~~~\n# c\n~~~\n<!--\n# d\n-->\n[e]\n# f\n[e]: g\n")
	f.Fuzz(expectSameAsGoldmark)
}

func TestStretchesReadAsTheWholeTextDoes(t *testing.T) {
	starts := strings.Split("|||||||| |  |   |    |     |\t|- |- |- |* |+ |-  |1. |2. |10. |1) |> |# |## |#", "|")
	texts := strings.Split("||||a|a|a b|a |a  |a\t|**a**|`a`|`a|` a `|``a``|a\\|\\`a`|[a]|[a](b)|[a]: b|<a>|"+
		"< b|<5|<5@a.b>|<!--|-->|<pre>|---|===|***|-|1.|--a|```|```|```Sh x|````|~~~|``` `|a &amp; b|a #|é|"+
		"![a](b)|[`a`](b) `c`|[a|](b)|[[a](b)](c)|[a]()|[a](b c)|[a](b`) `|\\[a](b)|[a](b&amp;)|<div>", "|")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 5_000 {
		lines := make([]string, 1+random.IntN(7))
		for i := range lines {
			for range random.IntN(3) {
				lines[i] += pick(starts)
			}
			lines[i] += pick(texts)
		}
		expectSameAsGoldmark(t, strings.Join(lines, "\n"))
	}
}
