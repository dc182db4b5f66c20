package main

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// fsPath turns an absolute path of this machine into an FS path. The volume is always one element,
// so `\\server\share\a` becomes `\\server\share/a`.
func fsPath(abs string) string {
	if share, ok := strings.CutPrefix(abs, `\\?\UNC\`); ok {
		abs = `\\` + share
	}
	abs = filepath.Clean(strings.TrimPrefix(abs, `\\?\`))
	volume := filepath.VolumeName(abs)
	rest := filepath.ToSlash(abs[len(volume):])
	if len(volume) == len("C:") {
		volume = strings.ToUpper(volume)
	}
	return path.Join(volume, rest)
}

// osPath is the inverse of fsPath. Names that Windows would read as another path or as a device,
// such as `..\a` or "CON", do not exist.
func osPath(name string) (string, error) {
	if name == "." {
		return `\`, nil
	}
	volume, rest, _ := strings.Cut(name, "/")
	if filepath.VolumeName(volume) != volume {
		return "", fs.ErrNotExist
	}
	if rest == "" {
		return volume + `\`, nil
	}
	local, err := filepath.Localize(rest)
	if err != nil {
		return "", fs.ErrNotExist
	}
	return volume + `\` + local, nil
}

func absolute(dir, typed string) string {
	// Only Windows knows what `\a` and `D:a` are relative to.
	if filepath.VolumeName(typed) != "" || strings.IndexAny(typed, `\/`) == 0 {
		if abs, err := filepath.Abs(typed); err == nil {
			return abs
		}
	}
	return filepath.Join(dir, typed)
}
