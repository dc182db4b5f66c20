//go:build !windows

package main

import "path"

// fsPath turns an absolute path of this machine into an FS path.
func fsPath(abs string) string {
	if abs = path.Clean(abs); abs == "/" {
		return "."
	}
	return abs[1:]
}

// osPath is the inverse of fsPath.
func osPath(name string) (string, error) {
	if name == "." {
		return "/", nil
	}
	return "/" + name, nil
}

func absolute(dir, typed string) string {
	if path.IsAbs(typed) {
		return typed
	}
	return path.Join(dir, typed)
}
