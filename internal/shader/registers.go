package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Register is a place such as b0 or t3, by which Go code may bind a resource. The zero value is none.
type Register struct {
	Letter byte // b, t, s or u
	Number int
}

// String returns the register as HLSL spells it.
func (r Register) String() string {
	if r.Letter == 0 {
		return "no register"
	}
	return fmt.Sprintf("%c%d", r.Letter, r.Number)
}

// Registers is how many registers of all four letters one stage has.
const Registers = 14 + 16 + 128 + 8

// Index numbers a register among the [Registers] of its stage, if Direct3D 11 has it.
func (r Register) Index() (_ int, exists bool) {
	var first, count int
	switch r.Letter {
	case 'b':
		first, count = 0, 14
	case 's':
		first, count = 14, 16
	case 't':
		first, count = 14+16, 128
	case 'u':
		first, count = 14+16+128, 8
	}
	return first + r.Number, r.Number >= 0 && r.Number < count
}

// declaration is a resource as the source gives it, whether or not any code uses it.
type declaration struct {
	name     string
	at       Register
	explicit bool
}

// assignRegisters gives each resource the register that its declaration names, or else the lowest that is
// free, in the order of the source. The compilers' own numbers will not do: each compiler has its own,
// and they depend on what its optimiser finds unused.
func assignRegisters(entries []*Entry, preprocessed string) {
	declared := declarations(preprocessed)
	if slices.ContainsFunc(entries, func(e *Entry) bool {
		return slices.ContainsFunc(e.Resources, func(r Resource) bool { return r.Name == "$Globals" })
	}) {
		declared = slices.Insert(declared, 0, declaration{name: "$Globals", at: Register{Letter: 'b'}})
	}
	taken := map[Register]bool{}
	for _, d := range declared {
		taken[d.at] = taken[d.at] || d.explicit
	}
	next, byName := map[byte]int{}, map[string]declaration{}
	for _, d := range declared {
		if !d.explicit {
			for d.at.Number = next[d.at.Letter]; taken[d.at]; {
				d.at.Number++
			}
			next[d.at.Letter] = d.at.Number + 1
		}
		byName[d.name] = d
	}
	for _, e := range entries {
		for i := range e.Resources {
			r := &e.Resources[i]
			r.At, r.Explicit = byName[r.Name].at, byName[r.Name].explicit
		}
	}
}

const viewType = `(?:Texture(?:[123]D|Cube)(?:MS)?(?:Array)?|(?:Structured)?Buffer)`

var (
	directiveOrString = regexp.MustCompile(`(?m)^[ \t]*#.*|"[^"\n]*"`)
	// statement takes a declaration apart: attributes, modifiers, a type with its element, and declarators.
	statement   = regexp.MustCompile(`(?s)^\s*(?:\[.*?\]\s*\]\s*)*((?:(?:typedef|uniform|extern|const|shared|volatile|globallycoherent)\s+)*)(\w+)\s*(?:<.*>)?(.*)`)
	declarator  = regexp.MustCompile(`(\w+)\s*((?:[^,(]|\([^)]*\))*)`)
	reservation = regexp.MustCompile(`(?i)\bregister\s*\(\s*(?:\w+\s*,\s*)?[btsu](\d+)`)
	// resourceType has a group for each of b, s, t and u.
	resourceType = regexp.MustCompile(`^(?:(cbuffer|ConstantBuffer)|(sampler|Sampler(?:Comparison)?State)|(` + viewType + `)|(RW` + viewType + `))$`)
)

// declarations lists the resources at the top level of a source that has compiled.
func declarations(preprocessed string) (found []declaration) {
	aliases := map[string]byte{}
	for text := range strings.SplitSeq(topLevel(directiveOrString.ReplaceAllString(preprocessed, "")), ";") {
		s := statement.FindStringSubmatch(text)
		if s == nil {
			continue
		}
		letter := aliases[s[2]]
		if groups := resourceType.FindStringSubmatch(s[2]); groups != nil {
			letter = "bstu"[slices.Index(groups[1:], s[2])]
		}
		for _, d := range declarator.FindAllStringSubmatch(s[3], -1) {
			switch name, rest := d[1], d[2]; {
			case letter == 0 || strings.HasPrefix(rest, "("): // no resource, or a function that returns one
			case strings.Contains(s[1], "typedef"):
				aliases[name] = letter
			default:
				next := declaration{name: name, at: Register{Letter: letter}}
				if r := reservation.FindStringSubmatch(rest); r != nil {
					next.at.Number, _ = strconv.Atoi(r[1]) // too many digits give a number that no register has
					next.explicit = true
				}
				found = append(found, next)
			}
		}
	}
	return found
}

// topLevel replaces each outermost pair of braces, and all between them, with a semicolon.
func topLevel(source string) string {
	var top strings.Builder
	depth := 0
	for _, c := range source {
		switch {
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				top.WriteByte(';')
			}
		case depth == 0:
			top.WriteRune(c)
		}
	}
	return top.String()
}
