package xtest

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func wineScript(t testing.TB) string {
	t.Helper()
	module, err := exec.Command("go", "env", "GOMOD").Output()
	check(t, err)
	return filepath.Join(filepath.Dir(string(module)), "scripts", "wine.sh")
}

func needWine(t testing.TB) {
	t.Helper()
	if out, err := exec.Command(wineScript(t), "--version").CombinedOutput(); err != nil {
		t.Skipf("%s", out)
	}
}

// wine is the command that runs a Windows program on the display.
func (d *Display) wine(words []string) *exec.Cmd {
	d.t.Helper()
	if d.wineScript == "" {
		d.wineScript = wineScript(d.t)
		// Wine's services must go before the display does, or the next display of its number would inherit them.
		d.t.Cleanup(func() { _ = d.command(d.wineScript, "--own-display", "cmd", "/c", "exit").Run() })
		// Otherwise Wine takes focus only from a window manager.
		d.output(d.wineScript, "reg", "add", `HKCU\Software\Wine\X11 Driver`, "/v", "UseTakeFocus", "/d", "N", "/f")
	}
	return d.command(d.wineScript, words...)
}
