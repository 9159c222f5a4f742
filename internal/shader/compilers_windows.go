package shader

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// blob is an ID3DBlob.
type blob struct {
	methods *struct{ queryInterface, addRef, release, getBufferPointer, getBufferSize uintptr }
}

// take returns a copy of the blob's bytes and releases it. A nil blob is empty.
func (b *blob) take() []byte {
	if b == nil {
		return nil
	}
	address, _, _ := syscall.SyscallN(b.methods.getBufferPointer, uintptr(unsafe.Pointer(b)))
	size, _, _ := syscall.SyscallN(b.methods.getBufferSize, uintptr(unsafe.Pointer(b)))
	data := bytes.Clone(unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size))
	_, _, _ = syscall.SyscallN(b.methods.release, uintptr(unsafe.Pointer(b)))
	return data
}

const optimizationLevel3 = 1 << 15 // D3DCOMPILE_OPTIMIZATION_LEVEL3

func findDXBCCompiler() (compiler, error) {
	library := windows.NewLazySystemDLL("d3dcompiler_47.dll")
	d3dCompile, d3dPreprocess := library.NewProc("D3DCompile"), library.NewProc("D3DPreprocess")
	if err := cmp.Or(d3dCompile.Find(), d3dPreprocess.Find()); err != nil {
		return compiler{}, fmt.Errorf("%w for Direct3D: %w", ErrNoCompiler, err)
	}
	text := func(s string) *byte { return &append([]byte(s), 0)[0] }
	preprocess := func(source string) (string, error) {
		var textBlob, logBlob *blob
		result, _, _ := d3dPreprocess.Call(
			uintptr(unsafe.Pointer(text(source))), uintptr(len(source)), uintptr(unsafe.Pointer(text(unitName))), 0, 0,
			uintptr(unsafe.Pointer(&textBlob)), uintptr(unsafe.Pointer(&logBlob)))
		out, log := textBlob.take(), strings.TrimRight(string(logBlob.take()), "\x00")
		if int32(result) < 0 {
			return "", compilerLog(fmt.Sprintf("D3DPreprocess: error %#x\n%s", uint32(result), log))
		}
		return string(out), nil
	}
	compile := func(source, entry string, stage Stage) (*Entry, error) {
		var codeBlob, logBlob *blob
		result, _, _ := d3dCompile.Call(
			uintptr(unsafe.Pointer(text(source))), uintptr(len(source)), uintptr(unsafe.Pointer(text(unitName))), 0, 0,
			uintptr(unsafe.Pointer(text(entry))), uintptr(unsafe.Pointer(text(stage.profile()))), optimizationLevel3, 0,
			uintptr(unsafe.Pointer(&codeBlob)), uintptr(unsafe.Pointer(&logBlob)))
		code, log := codeBlob.take(), strings.TrimRight(string(logBlob.take()), "\x00")
		switch {
		case strings.Contains(log, "X3501"): // entrypoint not found
			return nil, errNoEntry
		case int32(result) < 0:
			return nil, vkd3dFailure(preprocess, source, entry, compilerLog(fmt.Sprintf("D3DCompile: error %#x\n%s", uint32(result), log)))
		}
		return entryFromDXBC(source, entry, stage, code)
	}
	return compiler{compile, preprocess}, nil
}
