// Command notices writes the licences of everything linked into skillvet to the file that its argument
// names. Those licences ask to travel with a binary, so the release archives and the npm package hold it.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

func main() {
	var out strings.Builder
	// Some distributions keep Go's own licence outside GOROOT; the golang.org/x modules carry the same text.
	out.WriteString("The Go runtime and standard library are under the licence of golang.org/x/text, below.\n")
	for _, line := range modules() {
		name, dir, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(dir)
		check(err)
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
			return e.IsDir() || !licenceFile.MatchString(e.Name())
		})
		if len(entries) == 0 {
			log.Fatalf("%s has no licence file", name)
		}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			check(err)
			fmt.Fprintf(&out, "\n==== %s: %s\n\n%s", name, entry.Name(), text)
		}
	}
	check(os.WriteFile(os.Args[1], []byte(out.String()), 0o666))
}

// modules returns the path and folder of each module in the Windows build, which links all that any other does.
func modules() []string {
	list := exec.Command("go", "list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/skillvet")
	list.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
	list.Stderr = os.Stderr
	output, err := list.Output()
	check(err)
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	slices.Sort(lines)
	return slices.Compact(lines)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
