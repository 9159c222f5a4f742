package madang

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/shader"
)

// BuildShader compiles an HLSL file to the bytes of its .shader file, as `madang shader build` does.
// A file with entry points of its own is a program, and any other a material.
//
// The backend is "vulkan", "d3d11", "d3d12" (which takes the same code) or, for a game that runs on every system,
// empty. It is an error if a compiler for it is not installed. An error in the source starts with its file and line.
func BuildShader(path, backend string) ([]byte, error) {
	codes := shader.SPIRV | shader.DXBC
	if backend != "" {
		codes = driver.BytecodeOf(backend)
	}
	if codes == 0 {
		return nil, fmt.Errorf("there is no back end %q; use vulkan, d3d11 or d3d12", backend)
	}
	bundle, _, err := compileShader(path, false, codes)
	if errors.Is(err, shader.ErrNoEntryPoint) {
		bundle, _, err = compileShader(path, true, codes)
	}
	if errors.Is(err, shader.ErrNoCompiler) && backend == "" && shader.Installed() != 0 {
		err = fmt.Errorf("%w\nor build for the other back end alone, with --only", err)
	}
	if err != nil {
		return nil, err
	}
	return bundle.Encode(), nil
}

func compileShader(path string, material bool, codes shader.Codes) (_ *shader.Bundle, files []string, _ error) {
	options := render.CompileOptions(material)
	options.Codes, options.Reflected = codes, material
	bundle, files, err := shader.Compile(path, options)
	if err != nil && strings.HasPrefix(err.Error(), "madang/surface.hlsli:") { // where the engine calls it
		err = fmt.Errorf("%s: a material must define float4 Shade(Surface surface)\n%w", path, err)
	}
	if err != nil && strings.HasPrefix(err.Error(), "madang/displace.hlsli:") {
		err = fmt.Errorf("%s: a material that includes madang/vertex.hlsli must define void Displace(inout Vertex vertex), and leave the engine's names alone\n%w", path, err)
	}
	return bundle, files, err
}

// decodeProgram reads a .shader file, and refuses one that holds the code of another version of the engine.
func decodeProgram(file []byte) (*gfx.Program, error) {
	bundle, err := shader.Decode(file)
	if err == nil {
		err = bundle.CheckHeaders(render.CompileOptions(false).Headers)
	}
	if err != nil {
		return nil, err
	}
	return gfx.LoadProgram(file)
}

// builtProgram is what reading a shader's or a program's file gives.
type builtProgram struct {
	program  *gfx.Program
	compiled bool // from HLSL, just now
}

// programReader reads the .shader beside an asset's HLSL if that is up to date, else compiles the
// HLSL, and if it cannot, falls back on a .shader that only the user's edits have outdated.
func programReader(g *Game, material bool) func(AssetFile) (builtProgram, error) {
	code, logger := g.device.Info().Bytecode, g.config.Logger
	return func(file AssetFile) (builtProgram, error) {
		f, name := file.file, file.Path()
		if !shader.IsSource(name) {
			return readBuilt(f, name)
		}
		built := strings.TrimSuffix(name, path.Ext(name)) + ".shader"
		sources, changed, complete := sourcesOf(f.Files, built, name, code)
		if complete && changed == "" {
			f.Watch(sources...)
			return readBuilt(f, built)
		}
		cause := fmt.Errorf("%s is not on disk to be compiled", name)
		if source := f.Files.OnDisk(name); len(source) > 0 {
			var bundle *shader.Bundle
			if bundle, f.OnDisk, cause = compileShader(source[0], material, code); cause == nil {
				program, err := gfx.LoadProgram(bundle.Encode())
				return builtProgram{program, true}, err
			}
			if !errors.Is(cause, shader.ErrNoCompiler) {
				return builtProgram{}, asset.Placed(cause)
			}
		}
		if compiled, _ := f.Recalled.(bool); compiled { // the source has gone for a moment, and the .shader may be far older
			return builtProgram{}, asset.Placed(cause)
		}
		f.Watch(sources...)
		read, err := readBuilt(f, built)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w, and `madang shader build` has not been run: %w", cause, err)
		} else if err != nil {
			err = fmt.Errorf("%w (%w)", err, cause)
		} else if changed != "" {
			logger.Warn(fmt.Sprintf("%s has changed since %s was built; run `madang shader build` again", changed, built), "cause", cause)
		}
		return read, asset.Placed(err)
	}
}

func readBuilt(f *asset.File, name string) (read builtProgram, _ error) {
	file, err := f.Read(name)
	if err == nil {
		read.program, err = decodeProgram(file)
	}
	return read, asset.Placed(asset.InFile(name, err))
}

// sourcesOf returns the user's files that a .shader was built from, and one that has changed since.
// It is complete if this engine can run it and all of its sources are there to compare.
func sourcesOf(f asset.Files, built, main string, code shader.Codes) (names []string, changed string, complete bool) {
	file, err := f.Read(built)
	if err != nil {
		return nil, "", false
	}
	bundle, err := shader.Decode(file)
	if err != nil || len(bundle.Entries) == 0 {
		return nil, "", false
	}
	_, err = bundle.Entries[0].Load(code)
	complete = err == nil && bundle.CheckHeaders(render.CompileOptions(false).Headers) == nil
	for i, source := range bundle.Sources {
		if source.Header {
			continue
		}
		name := path.Join(path.Dir(built), source.Name)
		if i == 0 { // the pair may have been copied under a new name
			name = main
		}
		names = append(names, name)
		if text, err := f.Read(name); err != nil {
			complete = false
		} else if shader.Hash(text) != source.Hash {
			changed = name
		}
	}
	return names, changed, complete
}
