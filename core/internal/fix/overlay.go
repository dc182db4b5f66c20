package fix

import (
	"io/fs"
	"strings"
)

// Open opens a file as the draft has it.
func (d *Draft) Open(name string) (fs.File, error) {
	change := d.changes[name]
	if change == nil || change.Err != nil {
		return d.base.Open(name)
	}
	info, err := d.Lstat(name)
	if err != nil {
		return nil, err
	}
	return draftFile{strings.NewReader(change.New), info}, nil
}

// Lstat describes a file as the draft has it.
func (d *Draft) Lstat(name string) (fs.FileInfo, error) {
	info, err := fs.Lstat(d.base, name)
	if change := d.changes[name]; err == nil && change != nil && change.Err == nil {
		info = draftInfo{info, change}
	}
	return info, err
}

// ReadDir lists a folder, which no fix changes.
func (d *Draft) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(d.base, name) }

// ReadLink returns a symlink's target, which no fix changes.
func (d *Draft) ReadLink(name string) (string, error) { return fs.ReadLink(d.base, name) }

type draftFile struct {
	*strings.Reader
	info fs.FileInfo
}

func (f draftFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f draftFile) Close() error               { return nil }

type draftInfo struct {
	fs.FileInfo
	change *Change
}

func (i draftInfo) Size() int64       { return int64(len(i.change.New)) }
func (i draftInfo) Mode() fs.FileMode { return i.change.NewMode }
