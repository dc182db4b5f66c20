package core_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/memfs"
)

var benchTree = flag.String("tree", "", "run BenchmarkCheck on the skills in this `folder`")

const benchSection = "## Totals\n\nRead [the guide](references/guide.md#totals) and `src/app/main.ts`, then " +
	"run `python scripts/total.py`.\n\n- Keep each region's figures apart, and round only at the end.\n" +
	"- Save the table to `out/report.md`.\n\n```bash\n" +
	"python scripts/total.py export.csv --output out/report.md\n```\n\n"

func collection(b *testing.B, skills int) fs.FS {
	b.Helper()
	files := memfs.New()
	for i := range skills {
		name := fmt.Sprintf("report-%d", i)
		for file, text := range map[string]string{
			"SKILL.md": "---\nname: " + name + "\ndescription: Makes " + name + ".\n---\n" +
				strings.Repeat(benchSection, 30) + "See `references/gone.md`.\n",
			"references/guide.md": strings.Repeat("## Totals\n\nAdd the columns, one region at a time.\n\n", 200),
			"scripts/total.py":    strings.Repeat("print(sum(row))\n", 200),
		} {
			if err := files.Add("skills/"+name+"/"+file, 0o644, []byte(text)); err != nil {
				b.Fatal(err)
			}
		}
	}
	return files
}

// BenchmarkCheck runs at two sizes, so that anything quadratic shows in the ratio.
func BenchmarkCheck(b *testing.B) {
	run := func(name string, files fs.FS) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := core.Check(files, core.CheckOptions{RealModes: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	if *benchTree != "" {
		run("tree", os.DirFS(*benchTree))
		return
	}
	for _, skills := range []int{1, 100, 1000} {
		run(fmt.Sprint(skills), collection(b, skills))
	}
}
