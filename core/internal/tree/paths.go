package tree

import (
	"path"
	"strings"
)

// Within reports whether name is dir or lies below it.
func Within(dir, name string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// Join is [path.Join] for a clean folder and a clean name below it, which need no cleaning.
func Join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// Parent is [path.Dir] for a clean path.
func Parent(name string) string {
	if end := strings.LastIndexByte(name, '/'); end >= 0 {
		return name[:end]
	}
	return "."
}

// Rel returns the relative path that leads from the folder to name.
func Rel(from, name string) string {
	up := ""
	for !Within(from, name) {
		if strings.HasSuffix(from, ":") && !strings.Contains(from, "/") {
			return name // No relative path leads to another Windows drive.
		}
		from, up = Parent(from), up+"../"
	}
	if from != "." {
		name = strings.TrimPrefix(name[len(from):], "/")
	}
	return path.Clean(up + name)
}
