//go:build js

package main

import (
	"encoding/binary"
	"io/fs"
	"strings"
	"sync"
	"syscall/js"
	"unsafe"
)

// A message is a list of byte strings, each after its length as a little-endian uint32. A request
// is an operation and its arguments. A reply is an empty field and the results, or an error's code
// and text. Raw imports carry them because syscall/js would replace the bytes of a name that is not
// UTF-8, and costs a finalizer for every value.
const lengthSize = 4

// send runs a request and returns the size of its reply.
//
//go:wasmimport skillvet send
func send(request unsafe.Pointer, size uint32) uint32

// receive copies the last reply.
//
//go:wasmimport skillvet receive
func receive(reply unsafe.Pointer)

// exchange is held from send to receive. The allocation between them may start a collection, which lets
// another goroutine run, and JavaScript keeps only the last reply.
var exchange sync.Mutex

func call(operation string, args ...string) ([][]byte, error) {
	request := appendField(nil, operation)
	for _, arg := range args {
		request = appendField(request, arg)
	}
	exchange.Lock()
	reply := make([]byte, send(unsafe.Pointer(&request[0]), uint32(len(request))))
	receive(unsafe.Pointer(&reply[0]))
	exchange.Unlock()
	var fields [][]byte
	for len(reply) > 0 {
		end := lengthSize + binary.LittleEndian.Uint32(reply)
		fields, reply = append(fields, reply[lengthSize:end:end]), reply[end:]
	}
	if len(fields[0]) > 0 {
		return nil, systemError{code: string(fields[0]), text: string(fields[1])}
	}
	return fields[1:], nil
}

// await is [call] for an operation that JavaScript completes later. Other goroutines run meanwhile.
func await(operation string, args ...string) ([][]byte, error) {
	ticket, settled := ask("start", append([]string{operation}, args...)...), make(chan struct{})
	callback := js.FuncOf(func(js.Value, []js.Value) any {
		close(settled)
		return nil
	})
	defer callback.Release()
	js.Global().Call("whenSettled", ticket, callback)
	<-settled
	return call("outcome", ticket)
}

func appendField(message []byte, field string) []byte {
	return append(binary.LittleEndian.AppendUint32(message, uint32(len(field))), field...)
}

// callOn calls an operation whose first argument is an FS path.
func callOn(operation, name string, args ...string) ([][]byte, error) {
	if !fs.ValidPath(strings.ToValidUTF8(name, "_")) {
		return nil, &fs.PathError{Op: operation, Path: name, Err: fs.ErrInvalid}
	}
	reply, err := call(operation, append([]string{name}, args...)...)
	if err != nil {
		return nil, &fs.PathError{Op: operation, Path: name, Err: err}
	}
	return reply, nil
}

// askAll calls an operation that fails only if the bridge is broken.
func askAll(operation string, args ...string) []string {
	reply, err := call(operation, args...)
	if err != nil {
		panic(err)
	}
	answers := make([]string, len(reply))
	for i, field := range reply {
		answers[i] = string(field)
	}
	return answers
}

func ask(operation string, args ...string) string { return askAll(operation, args...)[0] }

// systemError is a failure on the JavaScript side, with Node's code for it.
type systemError struct{ code, text string }

func (e systemError) Error() string { return e.text }

func (e systemError) Is(target error) bool {
	return target == fs.ErrNotExist && e.code == "ENOENT" ||
		target == fs.ErrExist && e.code == "EEXIST" ||
		target == fs.ErrPermission && (e.code == "EACCES" || e.code == "EPERM")
}
