package main

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// commandSource returns the type Commands, its loaders, and a method for each command.
func (g *generator) commandSource(commands []*command) string {
	var fields, methods strings.Builder
	loaders := map[string]string{}
	for _, c := range commands {
		state, method := g.method(c)
		fmt.Fprintf(&fields, "%s struct {\naddress uintptr\n%s}\n", c.Proto.Name, state)
		methods.WriteString(method)
		loaders[level(c)] += fmt.Sprintf("c.%s.address = find(%[1]q)\n", c.Proto.Name)
	}
	for level, body := range loaders {
		loaders[level] = fmt.Sprintf("\nfunc (c *table) find%s(find func(string) uintptr) {\n%s}\n", level, body)
	}
	return "\n// table holds each command's address, and its arguments while it runs.\ntype table struct {\n" +
		fields.String() + "}\n" + sorted(loaders) + methods.String()
}

// level says what must exist before a command's address can be found.
func level(c *command) string {
	switch c.Params[0].Type {
	case "VkInstance", "VkPhysicalDevice":
		return "Instance"
	case "VkDevice", "VkQueue", "VkCommandBuffer":
		return "Device"
	}
	return "Global"
}

// method returns the fields that hold a command's arguments, and the method that calls it.
func (g *generator) method(c *command) (fields, source string) {
	var params, args []string
	var state, body strings.Builder
	isSlice := func(p declaration) bool {
		return p.constant() && slices.ContainsFunc(c.Params, func(q declaration) bool { return q.Name == p.Length })
	}
	for _, p := range c.Params {
		name := fieldName(p.Name)
		name = strings.ToLower(name[:1]) + name[1:]
		if token.IsKeyword(name) {
			name += "Value"
		}
		if p.Type == "VkAllocationCallbacks" {
			args = append(args, "0")
			continue
		}
		if i := slices.IndexFunc(c.Params, func(q declaration) bool { return q.Length == p.Name && isSlice(q) }); i >= 0 {
			args = append(args, "uintptr(len(s."+c.Params[i].Name+"))")
			continue
		}

		goType, held := g.declaredType(p), "s."+p.Name
		switch {
		case goType == "float32":
			panic(c.Proto.Name + " takes a float, which purego.SyscallN cannot pass")
		case p.pointers() == 0:
			params = append(params, name+" "+goType)
			args = append(args, "uintptr("+name+")")
			continue
		case isSlice(p):
			goType = "[]" + goType[1:]
			fmt.Fprintf(&body, "%s = append(%[1]s[:0], %s...)\n", held, name)
			if g.tagged(p.Type) {
				fmt.Fprintf(&body, "for i := range %s {\n%[1]s[i].tag()\n}\n", held)
			}
			held = "unsafe.SliceData(" + held + ")"
		default:
			fmt.Fprintf(&body, "%s = %s\n", held, name)
			if g.tagged(p.Type) {
				fmt.Fprintf(&body, "%s.tag()\n", held)
			}
			if p.constant() && p.Length == "" {
				goType, held = goType[1:], "&"+held
			}
		}
		params = append(params, name+" "+goType)
		args = append(args, "uintptr(unsafe.Pointer("+held+"))")
		fmt.Fprintf(&state, "%s %s\n", p.Name, goType)
	}

	call, result := "c.call(s.address, "+strings.Join(args, ", ")+")", ""
	if c.Proto.Type != "void" {
		result = g.namedType(c.Proto.Type)
		call = "return " + result + "(" + call + ")"
	}
	return state.String(), fmt.Sprintf("\n// %s calls %s.\nfunc (c *Commands) %[1]s(%[3]s) %[4]s {\ns := &c.%[2]s\n%[5]s%[6]s\n}\n",
		c.Proto.Name[2:], c.Proto.Name, strings.Join(params, ", "), result, &body, call)
}
