package frontmatter

import (
	"reflect"
	"testing"
)

func FuzzSimpleFields(f *testing.F) {
	for _, value := range []string{
		"a b", `"a: b # c"`, `""`, `"`, `"a" b "c"`, `"a\n"`, "a: b", "a:", "a:b", "a # b", "yes", "No", "null", "True",
		"nan", "e5", "1", "a, [b] {c} *d &e", "é — “f”", "a\u2028b", "a\u0085b", "a\uFEFF", "a\xff",
		"a\n  b", "a ", "a\nname: b",
	} {
		f.Add("name: pdf\ndescription: " + value + "\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		front := &Frontmatter{}
		front.YAML.End = len(text)
		front.Entries = entries(text, front.YAML)
		got := simpleFields(text, front)
		if front.load(text); got != nil && (!front.Parsed() || !reflect.DeepEqual(got, front.Fields)) {
			t.Errorf("%q\ngot  %+v\nwant %+v %v", text, got, front.Fields, front.Errors)
		}
	})
}
