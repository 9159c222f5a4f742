package d3d11_test

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

const headers = "/usr/share/mingw-w64/include"

// The headers also serve Cygwin, whose types are those of Linux, so the system's compiler reads them.
const preamble = `
#define _WIN32 1
#define _WIN64 1
#define __CYGWIN__ 1
#define __stdcall
#define __cdecl
#define __fastcall
#define __declspec(x)
#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <stddef.h>
#include <windows.h>
#include <initguid.h>
#include <d3d11.h>
#include <d3d11sdklayers.h>
#include <dxgi1_6.h>
#define CHECK(x) if (!(x)) __builtin_puts(#x)
int main(void) {
`

// TestDeclarationsMatchHeaders turns every constant, method number, GUID and structure into a check
// in C, and runs those against the mingw-w64 headers. Wine would let many a mistake through.
func TestDeclarationsMatchHeaders(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("needs amd64")
	}
	if _, err := os.Stat(headers + "/d3d11.h"); err != nil {
		t.Fatalf("%v: install mingw-w64-common", err)
	}
	checks := declarations(t, "api_windows.go", "structs_windows.go")
	dir := t.TempDir()
	source, probe := filepath.Join(dir, "probe.c"), filepath.Join(dir, "probe")
	// The last check is false, to show that a mismatch is noticed.
	text := preamble + "CHECK(" + strings.Join(checks, ");\nCHECK(") + ");\nCHECK(0);\n}\n"
	if err := os.WriteFile(source, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("gcc", "-w", "-fms-extensions", "-fshort-wchar", "-idirafter", headers, "-o", probe, source).CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, out)
	}
	out, err := exec.Command(probe).Output()
	if err != nil || string(out) != "0\n" {
		t.Errorf("of %d checks, these are false (error: %v):\n%s", len(checks), err, out)
	}
	t.Logf("%d checks", len(checks))
}

// declarations returns C expressions that are true if the files agree with the headers.
func declarations(t *testing.T, names ...string) (checks []string) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	pkg, err := new(types.Config).Check("d3d11", positions, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			group := decl.(*ast.GenDecl)
			for _, spec := range group.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					if spec.Comment == nil {
						t.Fatalf("%s has no comment that names it in C", spec.Names[0])
					}
					checks = append(checks, valueCheck(pkg.Scope().Lookup(spec.Names[0].Name), spec))
				case *ast.TypeSpec:
					if s, ok := pkg.Scope().Lookup(spec.Name.Name).Type().Underlying().(*types.Struct); ok {
						for name := range strings.SplitSeq(strings.TrimSpace(group.Doc.Text()), ", ") {
							checks = append(checks, layoutChecks(name, s)...)
						}
					}
				}
			}
		}
	}
	return checks
}

func valueCheck(declared types.Object, spec *ast.ValueSpec) string {
	name := strings.TrimSpace(spec.Comment.Text())
	constant, ok := declared.(*types.Const)
	if !ok {
		var numbers []string
		ast.Inspect(spec.Values[0], func(n ast.Node) bool {
			if literal, ok := n.(*ast.BasicLit); ok && strings.HasPrefix(literal.Value, "0x") {
				numbers = append(numbers, literal.Value)
			}
			return true
		})
		return fmt.Sprintf("!__builtin_memcmp(&%s, &(GUID){%s}, sizeof(GUID))", name, strings.Join(numbers, ", "))
	}
	if owner, method, ok := strings.Cut(name, "::"); ok {
		return fmt.Sprintf("offsetof(%sVtbl, %s) == %s * sizeof(void *)", owner, method, constant.Val())
	}
	return fmt.Sprintf("(unsigned)%s == %s", name, constant.Val())
}

func layoutChecks(name string, s *types.Struct) []string {
	sizes := types.SizesFor("gc", "amd64")
	checks := []string{fmt.Sprintf("sizeof(%s) == %d", name, sizes.Sizeof(s))}
	var fields []*types.Var
	for field := range s.Fields() {
		fields = append(fields, field)
	}
	for i, offset := range sizes.Offsetsof(fields) {
		field := fields[i]
		isFloat := field.Type() == types.Typ[types.Float32]
		for path := range strings.SplitSeq(cmp.Or(reflect.StructTag(s.Tag(i)).Get("c"), field.Name()), ",") {
			member := fmt.Sprintf("((%s *)0)->%s", name, path)
			checks = append(checks,
				fmt.Sprintf("offsetof(%s, %s) == %d", name, path, offset),
				fmt.Sprintf("sizeof(%s) == %d", member, sizes.Sizeof(field.Type())),
				fmt.Sprintf("_Generic(%s, float: %t, default: %t)", member, isFloat, !isFloat))
		}
	}
	return checks
}
