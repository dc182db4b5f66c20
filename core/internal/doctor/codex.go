package doctor

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tomldoc"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// codexConfig is the part of config.toml that bears on skills.
type codexConfig struct {
	Skills struct {
		Config []struct {
			Name, Path string
			Enabled    *bool
		}
		MaxContextTokens int `toml:"max_context_tokens"`
	}
	Plugins  map[string]struct{ Enabled *bool }
	Features struct {
		OmitSkillDescriptions *bool `toml:"omit_skill_descriptions"`
	}
}

// codex follows what Codex 0.177.3 was seen to do. Only the user's config.toml switches skills off.
func (e *exam) codex() *setup {
	home := e.dirFromEnv("CODEX_HOME", ".codex")
	s := e.newSetup(hosts.Codex, ".agents/skills", below(e.Home, ".agents/skills"))
	s.signs, s.sameName = append([]string{home}, inEach(e.projectDirs, ".codex")...), keepsBoth
	s.reads(inEach(e.projectDirs, ".codex/skills", s.projectFolder)...)
	s.reads(s.userFolder, below(home, "skills"), "etc/codex/skills")
	if home != "" {
		s.folders = append(s.folders, folder{path: below(home, "skills/.system"), bundled: true})
	}
	s.configure = func() {
		file := below(home, "config.toml")
		config := e.readCodexConfig(file)
		disabled := func(message string) []Reason {
			return []Reason{{
				Cause: causeSetting, Status: NotOffered, Message: message, Suggestion: "set enabled to true",
				Path: e.Tree.Show(file),
			}}
		}
		for _, marketplace := range e.subfolders(below(home, "plugins/cache")) {
			for _, plugin := range e.subfolders(marketplace) {
				id, versions := path.Base(plugin)+"@"+path.Base(marketplace), e.subfolders(plugin)
				entry, isInstalled := config.Plugins[id]
				if !isInstalled || len(versions) == 0 {
					continue
				}
				var reasons []Reason
				if isFalse(entry.Enabled) {
					reasons = disabled("the plugin " + id + " is not enabled")
				}
				s.readsPlugin(id, slices.MaxFunc(versions, compareVersions), reasons)
			}
		}
		s.restrictions = append(s.restrictions, func(o *offer) []Reason {
			if e.codexDisables(config, o) {
				return disabled("an entry of skills.config has enabled = false for it")
			}
			return nil
		})
		const maxBudgetTokens, bytesPerToken = 10_000, 4
		s.budget = min(config.Skills.MaxContextTokens, maxBudgetTokens) * bytesPerToken
		s.namesOnly = !isFalse(config.Features.OmitSkillDescriptions)
	}
	return s
}

func isFalse(flag *bool) bool { return flag != nil && !*flag }

func (e *exam) readCodexConfig(name string) *codexConfig {
	config, source := &codexConfig{}, e.readText(name)
	if source == nil {
		return config
	}
	err := tomldoc.Decode(source.Text, config)
	if err == nil {
		return config
	}
	reason := "it is not valid"
	if limit, pastLimit := errors.AsType[diag.LimitError](err); pastLimit {
		reason = limit.Error()
	} else if line := tomldoc.LineOf(err); line > 0 {
		reason += " at line " + strconv.Itoa(line)
	}
	e.noteUnread(name, reason)
	return &codexConfig{}
}

// codexDisables applies skills.config, whose entries give a name or the path of a SKILL.md. The last counts.
func (e *exam) codexDisables(config *codexConfig, o *offer) bool {
	for _, entry := range slices.Backward(config.Skills.Config) {
		fits := entry.Name == o.name
		if entry.Path != "" {
			file, err := e.Tree.Real(e.pathIn(e.Tree.WorkDir, entry.Path))
			fits = err == nil && file.Path == tree.Join(o.skill.unit.Dir, unit.SkillFile)
		}
		if fits {
			return isFalse(entry.Enabled)
		}
	}
	return false
}

// compareVersions orders folders such as 1.9.0 and 1.10.0.
func compareVersions(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		if len(x) != len(y) {
			return len(x) - len(y)
		}
		return strings.Compare(x, y)
	})
}
