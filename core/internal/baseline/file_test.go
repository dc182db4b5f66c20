package baseline

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Whatever Parse accepts can be applied, and reads the same once it has been written again.
func FuzzParse(f *testing.F) {
	f.Add(`{"skillvet_baseline": 1, "findings": []}`)
	f.Add(`{"skillvet_baseline": 1, "findings": [{"path": "/../a", "rule": "r", "claim": "\ud800", "fingerprint": "0"}]}`)
	f.Add(`{"skillvet_baseline": 2, "findings": {}}`)
	f.Add("\uFEFF{\r\n\"findings\": [null")
	f.Add("")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse(text)
		if err != nil {
			return
		}
		written, err := json.Marshal(file)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Parse(string(written)); err != nil || !reflect.DeepEqual(again, file) {
			t.Fatalf("%s reads as %v, %v", written, again, err)
		}
		plan, result := &lint.Plan{Settings: func(string) lint.Settings { return nil }}, &lint.Result{}
		run := NewRun(tree.New(memfs.New(), ".", false), []string{"."}, &unit.Found{}, plan, result)
		if run.Apply(file, "baseline.json"); result.Baseline.Matched != 0 {
			t.Errorf("%d of no findings matched", result.Baseline.Matched)
		}
	})
}
