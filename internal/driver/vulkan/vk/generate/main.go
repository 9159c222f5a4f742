// Generate writes package vk from vk.xml. It binds the names that the back end's source mentions
// as vk.Name, and the types that those need.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	path := flag.String("registry", "/usr/share/vulkan/registry/vk.xml", "the Vulkan registry")
	flag.Parse()
	if err := generate(*path); err != nil {
		log.Fatal(err)
	}
}

// generator collects declarations, each under its Go name.
type generator struct {
	*registry
	typeSource, constantSource map[string]string
}

func generate(path string) error {
	r, err := readRegistry(path)
	if err != nil {
		return err
	}
	names, err := mentionedNames()
	if err != nil {
		return err
	}
	g := &generator{r, map[string]string{}, map[string]string{}}
	var commands []*command
	for _, name := range names {
		if c := r.commands[name]; c != nil {
			commands = append(commands, c)
		} else if t := r.types[name]; t != nil {
			g.namedType(t.Name)
		} else if c, ok := r.constants[name]; ok {
			g.namedConstant(c.cName)
		}
	}
	if err := write("commands.go", `import "unsafe"`+"\n"+g.commandSource(commands)); err != nil {
		return err
	}
	if err := write("constants.go", "const (\n"+sorted(g.constantSource)+")\n"+g.resultNames()); err != nil {
		return err
	}
	return write("types.go", `import "unsafe"`+"\n"+sorted(g.typeSource))
}

func mentionedNames() ([]string, error) {
	files, err := filepath.Glob("../*.go")
	if err != nil {
		return nil, err
	}
	mention := regexp.MustCompile(`\bvk\.([A-Z]\w*)`)
	names := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, match := range mention.FindAllSubmatch(source, -1) {
			names[string(match[1])] = true
		}
	}
	return slices.Sorted(maps.Keys(names)), nil
}

func sorted(sources map[string]string) string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		b.WriteString(sources[name])
	}
	return b.String()
}

func write(file, body string) error {
	var b bytes.Buffer
	b.WriteString("// Code generated from vk.xml by ./generate. DO NOT EDIT.\n\npackage vk\n\n" + body)
	source, err := format.Source(b.Bytes())
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return os.WriteFile(file, source, 0o644)
}

var scalars = map[string]string{
	"char": "byte", "float": "float32", "size_t": "int", "VkDeviceSize": "int", "VkBool32": "Bool",
	"uint8_t": "uint8", "int32_t": "int32", "uint32_t": "uint32", "uint64_t": "uint64",
	"HWND": "uintptr", "HINSTANCE": "uintptr",
}

// namedType returns the Go name of a C type, which it declares if need be.
func (g *generator) namedType(cName string) string {
	if name, ok := scalars[cName]; ok {
		return name
	}
	if strings.HasPrefix(cName, "PFN_") {
		return "uintptr"
	}
	name := strings.Replace(strings.TrimPrefix(cName, "Vk"), "FlagBits", "Flags", 1)
	t := g.types[name]
	if t.Alias != "" {
		return g.namedType(t.Alias)
	}
	if _, ok := g.typeSource[name]; ok {
		return name
	}
	g.typeSource[name] = ""
	var definition string
	switch t.Category {
	case "enum":
		definition = "int32"
	case "bitmask", "basetype":
		definition = "uint32"
		if strings.Contains(t.Base, "64") {
			definition = "uint64"
		}
	case "handle":
		definition = "uintptr"
	case "union": // in those that are bound, the first member is as large as any
		definition = "= " + g.declaredType(t.Members[0])
	case "struct":
		definition = g.structDefinition(name, t)
	}
	g.typeSource[name] = fmt.Sprintf("\n// %s is %s.\ntype %[1]s %[3]s\n", name, t.Name, definition)
	return name
}

func (g *generator) declaredType(d declaration) string {
	if d.Type == "void" {
		return strings.Repeat("*", d.pointers()-1) + "unsafe.Pointer"
	}
	var prefix strings.Builder
	for _, size := range dimension.FindAllStringSubmatch(d.text(), -1) {
		if strings.HasPrefix(size[1], "VK_") {
			size[1] = g.namedConstant(size[1])
		}
		prefix.WriteString("[" + size[1] + "]")
	}
	return prefix.String() + strings.Repeat("*", d.pointers()) + g.namedType(d.Type)
}

// tagged says whether a type is a struct that starts with its own VkStructureType.
func (g *generator) tagged(cName string) bool {
	t := g.types[strings.TrimPrefix(cName, "Vk")]
	return t != nil && len(t.Members) > 0 && t.Members[0].Values != ""
}

// structDefinition returns a struct with its methods.
func (g *generator) structDefinition(name string, t *typeEntry) string {
	var fields, tag strings.Builder
	for _, m := range t.Members {
		field := fieldName(m.Name)
		if m.Values != "" {
			field = m.Name // callers never set it
			fmt.Fprintf(&tag, "s.%s = %s\n", field, g.namedConstant(m.Values))
		} else if g.tagged(m.Type) && m.Length != "" {
			fmt.Fprintf(&tag, "for i := range s.%s {\nunsafe.Slice(s.%s, s.%[1]s)[i].tag()\n}\n", fieldName(m.Length), field)
		} else if g.tagged(m.Type) {
			fmt.Fprintf(&tag, "s.%s.tag()\n", field)
		}
		fmt.Fprintf(&fields, "%s %s\n", field, g.declaredType(m))
	}
	source := "struct {\n" + fields.String() + "}\n"
	if g.tagged(t.Name) {
		source += fmt.Sprintf("\nfunc (s *%s) tag() {\nif s != nil {\n%s}\n}\n", name, &tag)
	}
	if t.Extends != "" {
		source += "\n// Link returns s ready to be another struct's Next.\n" +
			"func (s *" + name + ") Link() unsafe.Pointer {\ns.tag()\nreturn unsafe.Pointer(s)\n}\n"
	}
	return source
}

// namedConstant returns the Go name of a C constant, which it declares.
func (g *generator) namedConstant(cName string) string {
	name := constantName(cName)
	c, goType := g.constants[name], ""
	if c.cType != "" {
		goType = g.namedType(c.cType)
	}
	g.constantSource[name] = fmt.Sprintf("%s %s = %s\n", name, goType, c.value)
	return name
}

func (g *generator) resultNames() string {
	cases := map[string]string{}
	for name, c := range g.constants {
		// Of the extensions' results, which have ten digits, only those of windows can arise.
		if c.cType == "VkResult" && (len(c.value) < 10 || g.constantSource[name] != "" ||
			strings.Contains(name, "Surface") || strings.Contains(name, "Window")) {
			cases[name] = fmt.Sprintf("case %s:\nreturn %q\n", c.value, c.cName)
		}
	}
	return "\nfunc (r Result) name() string {\nswitch r {\n" + sorted(cases) + "}\nreturn \"VkResult\"\n}\n"
}
