// Package headertest checks declarations of Direct3D and DXGI against the mingw-w64 headers.
package headertest

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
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
#include <d3d12.h>
#include <d3d12sdklayers.h>
#include <dxgi1_6.h>
#define CHECK(x) if (!(x)) __builtin_puts(#x)
int main(void) {
`

// Check turns every constant, method number, GUID and structure in the tested package's api_windows.go
// and structs_windows.go into a check in C, and runs those. Wine would let many a mistake through.
func Check(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("needs amd64")
	}
	if _, err := os.Stat(headers + "/d3d11.h"); err != nil {
		t.Fatalf("%v: install mingw-w64-common", err)
	}
	checks := declarations(t)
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

// cName finds the names in C that a structure's comment gives.
var cName = regexp.MustCompile(`\b(D3D\d*_\w+|DXGI_\w+|GUID)\b`)

// sibling imports the declarations of a package that lies beside the tested one.
type sibling struct{}

func (sibling) Import(importPath string) (*types.Package, error) {
	pkg, _, err := load(filepath.Join("..", path.Base(importPath)))
	return pkg, err
}

func load(dir string) (*types.Package, []*ast.File, error) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range []string{"api_windows.go", "structs_windows.go"} {
		file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	pkg, err := (&types.Config{Importer: sibling{}}).Check(dir, positions, files, nil)
	return pkg, files, err
}

// declarations returns C expressions that are true if the files agree with the headers.
func declarations(t *testing.T) (checks []string) {
	pkg, files, err := load(".")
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
					for name := range strings.SplitSeq(strings.TrimSpace(spec.Comment.Text()), ", ") {
						checks = append(checks, valueCheck(name, pkg.Scope().Lookup(spec.Names[0].Name), spec))
					}
				case *ast.TypeSpec:
					if s, ok := pkg.Scope().Lookup(spec.Name.Name).Type().Underlying().(*types.Struct); ok {
						names := cName.FindAllString(group.Doc.Text(), -1)
						if names == nil && !strings.Contains(group.Doc.Text(), "checked where it is embedded") {
							t.Fatalf("%s has no comment that names it in C", spec.Name)
						}
						for _, name := range names {
							checks = append(checks, fmt.Sprintf("sizeof(%s) == %d", name, sizes.Sizeof(s)))
							checks = append(checks, fieldChecks(name, s, 0)...)
						}
					}
				}
			}
		}
	}
	return checks
}

func valueCheck(name string, declared types.Object, spec *ast.ValueSpec) string {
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

var sizes = types.SizesFor("gc", "amd64")

// fieldChecks covers the fields of s, which starts at an offset in the C structure of that name.
func fieldChecks(name string, s *types.Struct, start int64) (checks []string) {
	fields := slices.Collect(s.Fields())
	for i, offset := range sizes.Offsetsof(fields) {
		field, offset := fields[i], start+offset
		if field.Embedded() {
			checks = append(checks, fieldChecks(name, field.Type().Underlying().(*types.Struct), offset)...)
			continue
		}
		if field.Name() == "_" { // the rest of a union
			continue
		}
		isFloat := field.Type() == types.Typ[types.Float32]
		for member := range strings.SplitSeq(cmp.Or(reflect.StructTag(s.Tag(i)).Get("c"), field.Name()), ",") {
			value := fmt.Sprintf("((%s *)0)->%s", name, member)
			checks = append(checks,
				fmt.Sprintf("offsetof(%s, %s) == %d", name, member, offset),
				fmt.Sprintf("sizeof(%s) == %d", value, sizes.Sizeof(field.Type())),
				fmt.Sprintf("_Generic(%s, float: %t, default: %t)", value, isFloat, !isFloat))
		}
	}
	return checks
}
