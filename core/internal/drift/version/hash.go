package version

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// hashOfFolder hashes all the files in a folder, so that a link to it changes when one of them does.
func hashOfFolder(root unit.Spot) (string, error) {
	var listing strings.Builder
	for pending := []string{root.Path}; len(pending) > 0; pending = pending[1:] {
		entries, err := root.Tree.List(pending[0])
		if err != nil {
			return "", errors.New("cannot be read: " + diag.Cause(err))
		}
		for _, entry := range profile.Where(entries, func(e tree.Entry) bool { return e.Name != ".git" }) {
			spot := unit.Spot{Tree: root.Tree, Path: tree.Join(pending[0], entry.Name), Repo: root.Repo}
			if entry.Type.IsDir() {
				pending = append(pending, spot.Path)
				continue
			}
			hash, err := hashOf(unit.NewFile(spot, entry.Name), false)
			if err != nil {
				return "", err
			}
			listing.WriteString("\x00" + tree.Rel(root.Path, spot.Path) + "\x00" + hash)
		}
	}
	return profile.Digest("\x00folder" + listing.String()), nil
}

func hashOf(file *unit.File, followsFolders bool) (string, error) {
	switch {
	case file.Target.Kind == tree.Dir && followsFolders && !tree.Within(file.Target.Path, file.Path):
		return hashOfFolder(unit.Spot{Tree: file.Tree, Path: file.Target.Path, Repo: file.Repo})
	case file.Target.Kind != tree.File && file.IsLink:
		target, err := file.Tree.ReadLink(file.Path)
		return profile.Digest("\x00link to " + target), err
	case file.Target.Kind != tree.File:
		return profile.Digest("\x00special file"), nil
	case file.Text() != nil:
		return profile.Digest(file.Text().Text), nil
	}
	stream, err := file.Tree.Open(file.Target.Path)
	if err == nil {
		defer func() { _ = stream.Close() }()
		sum := sha256.New()
		if _, err = io.Copy(sum, stream); err == nil {
			return hex.EncodeToString(sum.Sum(nil)), nil
		}
	}
	return "", errors.New("cannot be read: " + diag.Cause(err))
}
