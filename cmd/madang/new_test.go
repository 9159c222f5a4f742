package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNewGameBuildsPassesAndShips(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: runs the go command")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	dir := filepath.Join(t.TempDir(), "games", `마당 $(it's) 100%s`)
	if _, err := runCommand("new", dir); err != nil {
		t.Fatal(err)
	}
	run := func(environment string, words ...string) {
		t.Helper()
		command := exec.Command(words[0], words[1:]...)
		command.Dir = dir
		command.Env = append(append(command.Environ(), "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-buildvcs=false"), strings.Fields(environment)...)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", words, err, out)
		}
	}
	run("", "go", "test", "-vet=off", "./...")
	run("GOOS=windows GOARCH=amd64", "go", "build", ".")
	exe, err := os.ReadFile(filepath.Join(dir, "game.exe"))
	if err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(exe, []byte("// Package madang is a 3D game engine")) {
		t.Error("the game carries the engine's source")
	}

	run("", "go", "build", "-o", "played", ".")
	if err := os.RemoveAll(filepath.Join(dir, "assets")); err != nil {
		t.Fatal(err)
	}
	run("MADANG_CAPTURE=out.png", filepath.Join(dir, "played"))
	if r, _, b, _ := readPicture(t, filepath.Join(dir, "out.png")).At(500, 360).RGBA(); r <= b {
		t.Error("the game shows no paving beside its hero")
	}

	writeFile(t, filepath.Join(dir, "floor.obj"), "v 50 0 50\nv 50 0 90\nv 90 0 90\nv 90 0 50\nf 1 2 3 4\n")
	if _, err := runCommand("import", filepath.Join(dir, "floor.obj"), "-o", filepath.Join(dir, "level.glb")); err != nil {
		t.Fatal(err)
	}
	run("MADANG_CAPTURE=army.png", "go", "run", "./army")
	if r, g, b, _ := readPicture(t, filepath.Join(dir, "army.png")).At(640, 335).RGBA(); max(r, g, b)-min(r, g, b) < 0x2000 {
		t.Error("no soldier stands in the middle of the grey floor")
	}
	if program, _ := os.ReadFile(filepath.Join(dir, "army", "main.go")); bytes.Count(program, []byte("\n")) >= 40 {
		t.Error("the README promises an army in under 40 lines")
	}
}

func TestNewLeavesAFolderWithFilesAlone(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "main.go"), "mine")
	_, err := runCommand("new", dir)
	entries, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "main.go")); err == nil || len(entries) != 1 || string(text) != "mine" {
		t.Errorf("got %v, %d files, and %q", err, len(entries), text)
	}
}

func TestAnyNameStaysATitle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.OneOf(rapid.SampledFrom([]string{`"`, "`", `\`, "\n", "\xff", "\ufeff", "%s", "*/", starterTitle}), rapid.String())
		name := strings.Join(rapid.SliceOfN(pieces, 1, 4).Draw(t, "pieces"), "")
		files, err := newGame(name)
		if err != nil {
			t.Fatal(err)
		}
		source, err := parser.ParseFile(token.NewFileSet(), "main.go", files["main.go"], 0)
		if err != nil {
			t.Fatal(err)
		}
		title := "none"
		for node := range ast.Preorder(source) {
			if field, ok := node.(*ast.KeyValueExpr); ok && field.Key.(*ast.Ident).Name == "Title" {
				title, _ = strconv.Unquote(field.Value.(*ast.BasicLit).Value)
			}
		}
		if title != name {
			t.Fatalf("the title is %q", title)
		}
	})
}

// A package that madang.Source lacks would break only the games that import it.
func TestNewCopiesEveryPackageOfTheEngine(t *testing.T) {
	files, err := newGame("game")
	if err != nil {
		t.Fatal(err)
	}
	sources, _ := filepath.Glob("../../*/*.go")
	for _, source := range sources {
		name := strings.TrimPrefix(filepath.ToSlash(source), "../../")
		wanted := !regexp.MustCompile(`^(cmd|docs|examples|scripts|testdata|build)/|_test\.go$`).MatchString(name)
		if _, copied := files["engine/"+name]; copied != wanted {
			t.Errorf("%s: copied is %v; see source.go", name, copied)
		}
	}
}

// In the tutorial, each code block follows a line that ends in its file's name and a colon.
func TestTutorialQuotesTheGame(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(page), "\r", "")
	blocks := regexp.MustCompile("(?s)`([\\w/.]+)`:\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(text, -1)
	if all := strings.Count(text, "```") / 2; len(blocks) != all || all == 0 {
		t.Errorf("only %d of %d code blocks name their file", len(blocks), all)
	}
	unindent := func(code string) string { return regexp.MustCompile(`(?m)^\t+|\r`).ReplaceAllString(code, "") }
	for _, block := range blocks {
		source, err := starter.ReadFile("starter/" + block[1])
		if err != nil || !strings.Contains(unindent(string(source)), unindent(block[2])) {
			t.Errorf("%s does not hold:\n%s", block[1], block[2])
		}
	}
}

func TestNewWritesScriptsThatCanBeRun(t *testing.T) {
	dir := t.TempDir()
	if _, err := runCommand("new", dir); err != nil {
		t.Fatal(err)
	}
	scripts, _ := filepath.Glob(filepath.Join(dir, "engine", "scripts", "*.sh"))
	if len(scripts) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, script := range scripts {
		if info, err := os.Stat(script); err != nil || runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
			t.Errorf("%s cannot be run: %v", script, err)
		}
	}
}
