package hosts

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

var (
	runPrograms = flag.Bool("programs", false, "install the hosts from npm, and compare the profiles with them")
	installedIn = flag.String("installed", "", "with -programs, take them from the node_modules of this `folder`")
)

var npmPackages = []string{"@github/copilot", "@openai/codex", "@anthropic-ai/claude-code"}

// sandbox runs programs in a project that holds the edge cases.
type sandbox struct{ project, home, bin string }

func newSandbox(t *testing.T) *sandbox {
	t.Helper()
	prefix := *installedIn
	if prefix == "" {
		prefix = t.TempDir()
		install := exec.CommandContext(t.Context(), "npm",
			append([]string{"install", "--no-audit", "--no-fund", "--prefix", prefix}, npmPackages...)...)
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("npm install: %v\n%s", err, output)
		}
	}
	s := &sandbox{t.TempDir(), t.TempDir(), path.Join(prefix, "node_modules/.bin")}
	if err := os.CopyFS(s.project, edgeCaseFiles()); err != nil {
		t.Fatal(err)
	}
	return s
}

// run returns what a program prints. It has no network, no environment and an empty home folder, and so
// no login.
func (s *sandbox) run(t *testing.T, args ...string) []byte {
	t.Helper()
	isolate := []string{"--net"}
	if os.Geteuid() != 0 {
		isolate = append(isolate, "--map-root-user")
	}
	command := exec.CommandContext(t.Context(), "unshare", append(isolate, args...)...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = s.project, &stderr
	command.Env = []string{"HOME=" + s.home, "PATH=" + s.bin + ":" + os.Getenv("PATH")}
	// The validator exits 1 when it has found something.
	output, err := command.Output()
	if len(output) == 0 {
		t.Fatalf("%s printed nothing: %v\n%s", args[0], err, &stderr)
	}
	return output
}

func (s *sandbox) decode(t *testing.T, into any, args ...string) {
	t.Helper()
	t.Logf("%s", s.run(t, args[0], "--version"))
	if err := json.Unmarshal(s.run(t, args...), into); err != nil {
		t.Fatalf("%s: %v", strings.Join(args, " "), err)
	}
}

func TestProfilesAgreeWithThePrograms(t *testing.T) {
	if !*runPrograms {
		t.Skip("needs -programs")
	}
	s := newSandbox(t)
	t.Run(Copilot, func(t *testing.T) {
		type skill struct{ Path string }
		var listed []skill
		s.decode(t, &listed, "copilot", "skill", "list", "--json")
		compare(t, Copilot, func(dir string) bool {
			return slices.Contains(listed, skill{path.Join(s.project, projectSkills, dir)})
		})
	})
	t.Run(Codex, func(t *testing.T) {
		var prompt json.RawMessage
		s.decode(t, &prompt, "codex", "debug", "prompt-input")
		compare(t, Codex, func(dir string) bool { return bytes.Contains(prompt, []byte("/"+dir+"/SKILL.md)")) })
	})
	t.Run(ClaudeCode, func(t *testing.T) {
		refused := s.refusedByValidator(t)
		compare(t, ClaudeCode, func(dir string) bool { return !refused[path.Join(s.project, pluginSkills, dir)] })
	})
}

// refusedByValidator returns the folders of the skills whose frontmatter or description Claude Code loses.
func (s *sandbox) refusedByValidator(t *testing.T) map[string]bool {
	t.Helper()
	var report struct {
		Contents []struct {
			File             string
			Errors, Warnings []struct{ Path string }
		}
	}
	s.decode(t, &report, "claude", "plugin", "validate", "--json", path.Dir(pluginSkills))
	refused := map[string]bool{}
	for _, file := range report.Contents {
		for _, message := range slices.Concat(file.Errors, file.Warnings) {
			if message.Path == "frontmatter" || message.Path == "description" {
				refused[path.Dir(file.File)] = true
			}
		}
	}
	return refused
}
