package cli_test

import (
	"os"
	"testing"

	"github.com/skillvet/skillvet/core/internal/lint"
)

func TestOurOwnSkillFollowsTheStrictTemplate(t *testing.T) {
	text, err := os.ReadFile("../../npm/skills/skillvet/SKILL.md")
	if err != nil {
		t.Fatal(err)
	}
	files := lint.Example{Files: map[string]string{"skillvet/SKILL.md": string(text), ".git/config": ""}}
	if got := runOn(t, files, "check", "--preset", "template-strict", "--strict",
		"--show-info"); got != "checked 1 skill: no problems\n" {
		t.Error(got)
	}
}
