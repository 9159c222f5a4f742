package main

import (
	"strings"
	"testing"
)

func TestReport(t *testing.T) {
	const list = "# race is a comment here\nlinux,race  no corpus\nrace slow:\n"
	const events = `a word from a script
{"Action":"output","Package":"a","Test":"TestQuiet","Output":"    a_test.go:1: chatter\n"}
{"Action":"pass","Package":"a","Test":"TestQuiet"}
{"Action":"output","Package":"a","Test":"TestListed","Output":"    a_test.go:2: no corpus: gone\n"}
{"Action":"skip","Package":"a","Test":"TestListed"}
{"Action":"output","Package":"a","Test":"TestOtherRun","Output":"    a_test.go:3: no corpus\n    a_test.go:4: slow: very\n"}
{"Action":"skip","Package":"a","Test":"TestOtherRun"}
{"Action":"skip","Package":"a","Test":"TestSilent/part"}
{"Action":"output","Package":"a","Output":"PASS\n"}
{"Action":"output","Package":"a","Output":"ok  \ta\t1s\n"}
{"Action":"pass","Package":"a"}
{"Action":"output","Package":"b","Output":"?   \tb\t[no test files]\n"}
{"Action":"skip","Package":"b"}
{"Action":"output","Package":"c","Test":"TestWrong","Output":"=== RUN   TestWrong\n"}
{"Action":"output","Package":"c","Test":"TestWrong","Output":"    c_test.go:5: got 2\n--- FAIL: TestWrong\n"}
{"Action":"fail","Package":"c","Test":"TestWrong"}
{"Action":"output","Package":"c","Test":"TestCrash","Output":"panic: late\n\nc.wait()\n\t/c/wait.go:7\ntesting.tRunner()\n"}
{"Action":"output","Package":"c","Output":"FAIL\tc\t1s\n"}
{"Action":"fail","Package":"c"}`
	const want = "a word from a script\n--- FAIL: TestOtherRun of a skips: slow: very\n--- FAIL: TestSilent/part of a skips: \n" +
		"ok  \ta\t1s\n?   \tb\t[no test files]\n    c_test.go:5: got 2\n--- FAIL: TestWrong\n" +
		"panic: late\n\nc.wait()\n\t/c/wait.go:7\ntesting.tRunner()\nFAIL\tc\t1s\n" +
		"TestWrong of c failed: got 2\nTestCrash of c did not end: panic: late wait.go:7\n"
	var got strings.Builder
	if unlisted := report(&got, strings.NewReader(events), allowed(list, "linux")); unlisted != 2 || got.String() != want {
		t.Errorf("got %d unlisted skips and\n%s\nwant 2 and\n%s", unlisted, &got, want)
	}
}
