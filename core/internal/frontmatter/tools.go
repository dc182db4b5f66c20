package frontmatter

import "strings"

// SplitTools returns the entries of a list of tools, such as the value of allowed-tools. It cuts
// at the commas and blanks outside parentheses. It drops the quotes and dashes that are left in a
// list which was not read as YAML.
func SplitTools(list string) []string {
	var tools []string
	depth, start := 0, 0
	for i := 0; i <= len(list); i++ {
		switch {
		case i == len(list) || depth == 0 && strings.IndexByte(" ,\t\n", list[i]) >= 0:
			if tool := strings.Trim(list[start:i], `"'`); tool != "" && tool != "-" {
				tools = append(tools, tool)
			}
			start = i + 1
		case list[i] == '(':
			depth++
		case list[i] == ')':
			depth = max(depth-1, 0)
		}
	}
	return tools
}
