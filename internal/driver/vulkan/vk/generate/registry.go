package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// registry is the part of vk.xml that the bindings need, indexed by Go name.
type registry struct {
	types     map[string]*typeEntry
	constants map[string]constant
	commands  map[string]*command
}

type typeEntry struct {
	API      string        `xml:"api,attr"`
	Category string        `xml:"category,attr"`
	Name     string        `xml:"name,attr"`
	Alias    string        `xml:"alias,attr"`
	Extends  string        `xml:"structextends,attr"`
	Inner    string        `xml:"name"`
	Base     string        `xml:"type"`
	Members  []declaration `xml:"member"`
}

type command struct {
	API    string        `xml:"api,attr"`
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

// declaration is a member of a struct or a parameter of a command.
type declaration struct {
	API    string `xml:"api,attr"`
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Length string `xml:"len,attr"`
	Values string `xml:"values,attr"`
	Source string `xml:",innerxml"`
}

var (
	markup      = regexp.MustCompile(`(?s)<comment>.*?</comment>|<[^>]*>`)
	dimension   = regexp.MustCompile(`\[(\w+)\]`)
	hungarian   = regexp.MustCompile(`^(?:pfn|pp|p)([A-Z])`)
	channelList = regexp.MustCompile(`^(?:[A-Z]?\d+)+[A-Z]?$`)
)

func (d declaration) text() string   { return markup.ReplaceAllString(d.Source, "") }
func (d declaration) pointers() int  { return strings.Count(d.text(), "*") }
func (d declaration) constant() bool { return strings.HasPrefix(d.text(), "const ") }

type enumerant struct {
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       string `xml:"bitpos,attr"`
	Extends   string `xml:"extends,attr"`
	Offset    string `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Direction string `xml:"dir,attr"`
}

// constant is an enumerant with its value worked out. Those of no enumeration have no cType.
type constant struct{ cName, cType, value string }

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w (vk.xml comes with libvulkan-dev)", err)
	}
	var file struct {
		Types    []*typeEntry `xml:"types>type"`
		Commands []*command   `xml:"commands>command"`
		Enums    []struct {
			Name   string      `xml:"name,attr"`
			Values []enumerant `xml:"enum"`
		} `xml:"enums"`
		Core       []enumerant `xml:"feature>require>enum"`
		Extensions []struct {
			Number int         `xml:"number,attr"`
			Values []enumerant `xml:"require>enum"`
		} `xml:"extensions>extension"`
	}
	if err := xml.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	r := &registry{map[string]*typeEntry{}, map[string]constant{}, map[string]*command{}}
	foreign := func(d declaration) bool { return d.API == "vulkansc" }
	for _, t := range file.Types {
		t.Name += t.Inner
		t.Members = slices.DeleteFunc(t.Members, foreign)
		if name, ok := strings.CutPrefix(t.Name, "Vk"); ok && t.API != "vulkansc" {
			r.types[name] = t
		}
	}
	for _, c := range file.Commands {
		c.Params = slices.DeleteFunc(c.Params, foreign)
		if name, ok := strings.CutPrefix(c.Proto.Name, "vk"); ok && c.API != "vulkansc" {
			r.commands[name] = c
		}
	}
	for _, group := range file.Enums {
		for _, e := range group.Values {
			if strings.HasPrefix(group.Name, "Vk") {
				e.Extends = group.Name
			}
			r.addConstant(e, 0)
		}
	}
	for _, e := range file.Core {
		r.addConstant(e, 0)
	}
	for _, extension := range file.Extensions {
		for _, e := range extension.Values {
			r.addConstant(e, extension.Number)
		}
	}
	return r, nil
}

func (r *registry) addConstant(e enumerant, extension int) {
	value := strings.NewReplacer("(~0U)", "0xFFFFFFFF", "F", "").Replace(e.Value)
	switch {
	case strings.HasPrefix(e.Value, "0x"), strings.HasPrefix(e.Value, `"`):
		value = e.Value
	case e.Bit != "":
		value = "1 << " + e.Bit
	case e.Offset != "":
		if e.Extension != 0 {
			extension = e.Extension
		}
		offset, _ := strconv.Atoi(e.Offset) // the schema makes it a number
		value = e.Direction + strconv.Itoa(1_000_000_000+(extension-1)*1000+offset)
	case value == "":
		return // an alias, or a mention of a constant defined elsewhere
	}
	r.constants[constantName(e.Name)] = constant{e.Name, e.Extends, value}
}

// constantName turns VK_FORMAT_R8G8_UNORM into FormatR8G8Unorm.
func constantName(cName string) string {
	words := strings.Split(cName, "_")[1:]
	for i, w := range words {
		if len(w) > 1 && w != "KHR" && w != "EXT" && !channelList.MatchString(w) {
			words[i] = w[:1] + strings.ToLower(w[1:])
		}
	}
	return strings.Join(words, "")
}

// fieldName turns pQueuePriorities into QueuePriorities.
func fieldName(cName string) string {
	name := hungarian.ReplaceAllString(cName, "$1")
	return strings.ToUpper(name[:1]) + name[1:]
}
