package prose

import (
	"regexp"
	"strings"
)

// Names returns the runs of ASCII letters, digits and hyphens in a text, in lower case.
func Names(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
}

var (
	skillInEnglish = strings.NewReplacer("スキル", " skill ", "技能", " skill ", "스킬", " skill ")
	invokedSkill   = regexp.MustCompile("`\\$([a-z0-9-]+)`")
)

// SkillsIn returns the hyphenated names that a sentence gives as skills: "the pdf-tools skill", or
// "`$pdf-tools`" as Codex writes it.
func SkillsIn(sentence string) (skills []string) {
	names := Names(skillInEnglish.Replace(invokedSkill.ReplaceAllString(sentence, "$1 skill")))
	for i := 1; i < len(names); i++ {
		if names[i] == "skill" && strings.Contains(names[i-1], "-") {
			skills = append(skills, names[i-1])
		}
	}
	return skills
}
