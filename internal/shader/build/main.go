// Command build compiles the engine's own HLSL files, for go generate.
//
//	build [-include DIR] [-epilogue FILE] FILE.hlsl...
//
// It writes FILE.shader beside each file, with the code of every back end.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/madang-engine/madang/internal/shader"
)

func main() {
	log.SetFlags(0)
	include := flag.String("include", "", "a `folder` of headers, searched before the including file's own")
	epilogue := flag.String("epilogue", "", "an HLSL `file` to append to each source")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: build [-include DIR] [-epilogue FILE] FILE.hlsl...")
	}
	for _, path := range flag.Args() {
		if err := build(path, *include, *epilogue); err != nil {
			log.Fatal(err)
		}
	}
}

func build(path, include, epilogue string) error {
	options := shader.Options{Codes: shader.SPIRV | shader.DXBC}
	if include != "" {
		options.Headers = os.DirFS(include)
	}
	if epilogue != "" {
		// Included, it is listed among the bundle's sources and named in errors.
		name, err := relative(filepath.Dir(path), epilogue)
		if err != nil {
			return err
		}
		options.Epilogue = func(string) string { return fmt.Sprintf(`#include "%s"`, filepath.ToSlash(name)) }
	}
	bundle, _, err := shader.Compile(path, options)
	if err != nil {
		return err
	}
	return os.WriteFile(strings.TrimSuffix(path, filepath.Ext(path))+".shader", bundle.Encode(), 0o644)
}

func relative(dir, path string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	return filepath.Rel(dir, path)
}
