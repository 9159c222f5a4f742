// Command records writes the HLSL for what a Go package shares with its shaders, for go generate.
//
// It reads the package in the working folder, and takes each declaration that has one of these lines
// in its comment. FILE is the header to write, from the package's folder.
//
//	//hlsl:const FILE          constants, which get names in capitals: jobEntries is JOB_ENTRIES
//	//hlsl:cbuffer FILE NAME   a struct that fills a cbuffer
//	//hlsl:record FILE         a struct that lies in a buffer as whole texels
//
// A record named track becomes a struct Track, a count TRACK_TEXELS, and a function UnpackTrack that
// takes so many uint4.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const directive = "//hlsl:"

func main() {
	log.SetFlags(0)
	headers, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range headers {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the headers of the package in a folder, by path.
func generate(dir string) (map[string]string, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	set := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(set, path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// Only the values of constants are wanted, so imports are left unread and the errors from that ignored.
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check(dir, set, files, info)

	headers := map[string]string{}
	for _, file := range files {
		for _, d := range file.Decls {
			d, ok := d.(*ast.GenDecl)
			if !ok || d.Doc == nil {
				continue
			}
			for _, line := range d.Doc.List {
				rest, marked := strings.CutPrefix(line.Text, directive)
				if !marked {
					continue
				}
				words := strings.Fields(rest)
				text, err := translate(d, words, info)
				if err != nil {
					return nil, fmt.Errorf("%v: %w", set.Position(d.Pos()), err)
				}
				path := filepath.Join(dir, words[1])
				if headers[path] == "" {
					headers[path] = fmt.Sprintf("// Code generated from package %s by go generate. DO NOT EDIT.\n#pragma once\n", file.Name)
				}
				headers[path] += "\n" + text
			}
		}
	}
	return headers, nil
}
