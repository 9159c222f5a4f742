// Package corpus finds the third-party models that tests read. They lie beside the checkout, in
// ../shared/corpus, because they are not the project's to distribute.
package corpus

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns where a file of the corpus is. It skips the test if there is no corpus, unless CI is
// "true" and ../shared exists: then it fails the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	shared := filepath.Join(filepath.Dir(source), "..", "..", "..", "shared")
	path := filepath.Join(shared, "corpus", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if _, noShared := os.Stat(shared); noShared == nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skipf("needs the model corpus: %v", err)
	}
	return path
}

// NeedAssimp skips a test where the assimp program is missing, except in CI on Linux, where make test installs it.
func NeedAssimp(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("assimp"); err != nil && (os.Getenv("CI") != "true" || runtime.GOOS != "linux") {
		t.Skip("needs the assimp program")
	}
}
