package madang

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/shader"
)

// BuildShader compiles an HLSL file to the bytes of its .shader file, as `madang shader build` does.
// A file with entry points of its own is a program, and any other a material.
//
// The backend is "vulkan", "d3d11" or, for a game that runs on every system, empty. It is an error if
// a compiler for it is not installed. An error in the source starts with its file and line.
func BuildShader(path, backend string) ([]byte, error) {
	codes, known := map[string]shader.Codes{"": shader.SPIRV | shader.DXBC, "vulkan": shader.SPIRV, "d3d11": shader.DXBC}[backend]
	if !known {
		return nil, fmt.Errorf("there is no back end %q; use vulkan or d3d11", backend)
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
	if err != nil && strings.HasPrefix(err.Error(), "madang/passes.hlsli:") { // where the engine calls it
		err = fmt.Errorf("%s: a material must define float4 Shade(Surface surface)\n%w", path, err)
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

// programReader reads the .shader beside an asset's HLSL if that is up to date, else compiles the
// HLSL, and if it cannot, falls back on a .shader that only the user's edits have outdated.
func programReader(a *asset, material bool, install func(*gfx.Program) error) func() reading {
	if !shader.IsSource(a.name) {
		return readWith(a, decodeProgram, install)
	}
	files, name, logger := a.scene.assets.files, a.name, a.scene.game.config.Logger
	code, compiled := shader.CodeFor(a.scene.game.device.Info().Backend), a.compiled
	built := asset{scene: a.scene, name: strings.TrimSuffix(name, path.Ext(name)) + ".shader"}
	readBuilt := readWith(&built, decodeProgram, install)
	return func() (r reading) {
		sources, changed, complete := files.sourcesOf(built.name, name, code)
		if complete && changed == "" {
			r = readBuilt()
			r.files = append(r.files, files.onDisk(sources...)...)
			return r
		}
		cause := fmt.Errorf("%s is not on disk to be compiled", name)
		if source := files.onDisk(name); len(source) > 0 {
			var bundle *shader.Bundle
			if bundle, r.files, cause = compileShader(source[0], material, code); cause == nil {
				program, err := gfx.LoadProgram(bundle.Encode())
				return reading{func() error {
					a.compiled = true
					return inFile(name, install(program))
				}, r.files, err}
			}
			if !errors.Is(cause, shader.ErrNoCompiler) {
				return reading{files: r.files, err: cause}
			}
		}
		if compiled { // the source has gone for a moment, and the .shader may be far older
			return reading{err: cause}
		}
		if r = readBuilt(); errors.Is(r.err, fs.ErrNotExist) {
			r.err = fmt.Errorf("%w, and `madang shader build` has not been run: %w", cause, r.err)
		} else if r.err != nil {
			r.err = fmt.Errorf("%w (%w)", r.err, cause)
		} else if changed != "" {
			logger.Warn(fmt.Sprintf("%s has changed since %s was built; run `madang shader build` again", changed, built.name), "cause", cause)
		}
		r.files = append(r.files, files.onDisk(sources...)...)
		return r
	}
}

// sourcesOf returns the user's files that a .shader was built from, and one that has changed since.
// It is complete if this engine can run it and all of its sources are there to compare.
func (f assetFiles) sourcesOf(built, main string, code shader.Codes) (names []string, changed string, complete bool) {
	file, err := f.read(built)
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
		if text, err := f.read(name); err != nil {
			complete = false
		} else if shader.Hash(text) != source.Hash {
			changed = name
		}
	}
	return names, changed, complete
}
