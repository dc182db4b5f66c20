package cli

import (
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func TestAWriteIsRefusedWhileAnotherRunHasItsTurn(t *testing.T) {
	for _, args := range [][]string{{"approve"}, {"check", "--write-baseline", "skillvet.json"}} {
		var stderr strings.Builder
		var waited time.Duration
		status := Run(args, System{
			FS: fstest.MapFS{"a/SKILL.md": {Data: []byte("A.\n")}}, Dir: ".", Stdout: io.Discard, Stderr: &stderr,
			Reserve: func(string) (func(), error) { return nil, fs.ErrExist },
			Sleep:   func(pause time.Duration) { waited += pause },
			WriteFile: func(name string, _ []byte) error {
				t.Errorf("%v wrote %s", args, name)
				return nil
			},
		})
		if status != exitUsage || waited != turnPatience ||
			!strings.Contains(stderr.String(), "remove the folder .skillvet-writing-skillvet.") {
			t.Errorf("%v: got status %d after %v, and %q", args, status, waited, &stderr)
		}
	}
}
