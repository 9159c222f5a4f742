package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// declarationToken matches directives, annotations, strings, and what divides declarations.
	declarationToken = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(\w*)(?:.*\\\n)*.*|<(?:\s*\w+\s+\w+\s*=(?:"[^"\n]*"|[^;"])*;)+\s*>|"[^"\n]*"|[{}();=]`)
	staticMacro      = regexp.MustCompile(`^\s*#\s*define\s+(\w+).*\bstatic\b`)
	packMatrix       = regexp.MustCompile(`^\s*#\s*pragma\s+pack_matrix\s*\(\s*(\w+)`)

	scopeHead     = regexp.MustCompile(`^\s*(?:typedef\s+)?(cbuffer|namespace|struct)\b`)
	techniqueHead = regexp.MustCompile(`^\s*((?i:technique)(?:1[01])?|fxgroup)\b`)
	stateHead     = regexp.MustCompile(`\b(Sampler(?:Comparison)?State|sampler(?:[123]D|CUBE)?|(?:Blend|DepthStencil|Rasterizer)State)\s+\w+\s*(?:\[[^\]]*\]\s*)?(?::\s*register\s*\([^)]*\)\s*)?(?:=\s*sampler_state\s*)?$`)
	uniformLast   = regexp.MustCompile(`\b(?:VS|PS|CS)\w*\s*\(.*\buniform\b[^,]*$`)
	stageMatrix   = regexp.MustCompile(`(?:\b(row|column)_major\s+(?:\w+\s+)*?)?\b(?:matrix|(?:float|half)[2-4]x[2-4])\s+\w+\s*:\s*\w+`)
	word          = regexp.MustCompile(`\w+`)
)

// markUnsupported finds the declarations that a compiler would ignore, or that two would read differently:
// mostly those of Direct3D's effects framework. It makes the line of each an #error, since only the
// compiler knows whether an #if leaves it out.
func markUnsupported(text string) string {
	lines := strings.Split(text, "\n")
	mark := func(offset int, format string, args ...any) {
		if n := strings.Count(text[:offset], "\n"); !strings.HasPrefix(lines[n], "#error") {
			lines[n] = `#error "` + fmt.Sprintf(format, args...) + `"`
		}
	}
	var (
		scopes      []string // the word before each open brace; empty for code, in which nothing is declared
		conditions  [][]string
		statics     = []string{"static"}
		order       string
		start       int // of the declaration
		parentheses int
	)
	for _, m := range declarationToken.FindAllStringSubmatchIndex(text, -1) {
		token, head := text[m[0]:m[1]], text[start:m[0]]
		if m[2] >= 0 {
			switch directive, last := text[m[2]:m[3]], len(conditions)-1; {
			case strings.HasPrefix(directive, "if"):
				conditions = append(conditions, slices.Clone(scopes))
			case strings.HasPrefix(directive, "el") && last >= 0:
				scopes = slices.Clone(conditions[last])
			case directive == "endif" && last >= 0:
				conditions = conditions[:last]
			}
			if macro := staticMacro.FindStringSubmatch(token); macro != nil {
				statics = append(statics, macro[1])
			} else if pragma := packMatrix.FindStringSubmatch(token); pragma != nil {
				order = strings.TrimSuffix(pragma[1], "_major")
			}
			if strings.TrimSpace(head) == "" {
				start = m[1]
			}
			continue
		}
		inCode := slices.Contains(scopes, "")
		at := start + len(head) - len(strings.TrimLeft(head, " \t\n"))
		// Matrices that pass between stages are members of structs, or parameters.
		if !inCode && (token == ")" || token == ";" && slices.Contains(scopes, "struct")) {
			for _, matrix := range stageMatrix.FindAllStringSubmatch(head, -1) {
				if (matrix[1] == "column" || matrix[1] == "" && order == "column") && !strings.HasSuffix(matrix[0], "packoffset") {
					mark(at, "the compiler for Vulkan reads a matrix with a semantic by rows: make it row_major")
				}
			}
		}
		switch {
		case token == "}":
			// After the values of an array, the declaration goes on.
			if scopes = scopes[:max(len(scopes)-1, 0)]; !slices.Contains(scopes, "") && !strings.HasPrefix(strings.TrimLeft(text[m[1]:], " \t\n"), ",") {
				start = m[1]
			}
		case inCode:
			if token == "{" {
				scopes = append(scopes, "")
			}
		case token == "(":
			parentheses++
		case token == ")":
			parentheses--
		case token == ";":
			start, parentheses = m[1], 0
		case token == "{":
			scope := ""
			if found := scopeHead.FindStringSubmatch(head); found != nil {
				scope, start = found[1], m[1]
			} else if found := techniqueHead.FindStringSubmatch(head); found != nil {
				mark(at, "%s is not supported: delete it, and give its entry points and states to a pipeline in Go", found[1])
			} else if found := stateHead.FindStringSubmatch(head); found != nil {
				mark(at, "a %s block is not supported: delete the block, and set that state in Go, on the sampler, texture or pipeline", found[1])
			}
			scopes, parentheses = append(scopes, scope), 0
		case token == "=" && parentheses > 0:
			if uniformLast.MatchString(strings.ReplaceAll(head, "\n", " ")) {
				mark(m[0], "an initialiser of a uniform parameter is not supported: set the value from Go")
			}
		case token == "=" && !strings.HasPrefix(strings.TrimLeft(text[m[1]:], " \t\n"), "sampler_state"):
			if !slices.ContainsFunc(word.FindAllString(head, -1), func(w string) bool { return slices.Contains(statics, w) }) {
				mark(m[0], "an initialiser of a parameter is not supported: set the value from Go, or make it static const")
			}
		}
	}
	return strings.Join(lines, "\n")
}
