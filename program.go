package madang

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// Program is an HLSL file of whole shaders, for components that draw or compute with package gfx.
// Unlike a gfx.Program it reloads when its source changes.
type Program struct {
	resource
	compiled  bool // from HLSL, by this game
	current   *gfx.Program
	pipelines []*Pipeline
}

// Pipeline is a gfx.Pipeline that follows the reloads of a Program.
type Pipeline struct {
	desc      gfx.PipelineDesc
	entries   []string
	gpu       *gfx.Pipeline
	first     *gfx.Pipeline                 // the one that the game was written for
	resources map[string]gfx.ShaderResource // all that it has ever used, which the game thus binds
}

func programKind(g *Game) AssetKind[Program, builtProgram] {
	return AssetKind[Program, builtProgram]{
		Name: "program", Read: programReader(g, false), Install: installProgram, Free: freeProgram,
		recall: func(p *Program) any { return p.compiled },
	}
}

// LoadProgram is LoadShader for a file with entry points of its own.
func (s *Scene) LoadProgram(path string) (*Program, error) { return LoadAsset[Program](s, path) }

// NewPipeline makes a pipeline from a description and the names of the entry points that go in it.
// Make it once, not in every frame.
func (p *Program) NewPipeline(desc gfx.PipelineDesc, entries ...string) (*Pipeline, error) {
	defer given(p, "program").scene.take().End()
	if p.entry.Released {
		return nil, fmt.Errorf("program %q has been released", p.entry.Name)
	}
	for _, pipeline := range p.pipelines {
		if reflect.DeepEqual(pipeline.desc, desc) && slices.Equal(pipeline.entries, entries) {
			return pipeline, nil
		}
	}
	pipeline, err := Pipeline{desc: desc, entries: entries}.with(p.scene.game.device, p.current)
	if err != nil {
		return nil, err
	}
	p.pipelines = append(p.pipelines, &pipeline)
	return &pipeline, nil
}

// GPU returns the pipeline as it is now, so ask in each frame. It is nil once the program has been released.
func (p *Pipeline) GPU() *gfx.Pipeline { return given(p, "pipeline").gpu }

// with returns p as it would be with another program.
func (p Pipeline) with(device *gfx.Device, program *gfx.Program) (_ Pipeline, err error) {
	desc, known := p.desc, p.resources
	p.resources = map[string]gfx.ShaderResource{}
	maps.Copy(p.resources, known)
	for _, name := range p.entries {
		s, err := program.Shader(name)
		if err != nil {
			return p, err
		}
		switch s.Stage() {
		case gfx.VertexStage:
			desc.Vertex = s
		case gfx.PixelStage:
			desc.Pixel = s
		default:
			desc.Compute = s
		}
		for _, r := range s.Resources() {
			// A draw would panic for want of it.
			if old := known[r.Name]; known != nil && (old.Class != r.Class || !reflect.DeepEqual(old.Type, r.Type)) {
				return p, fmt.Errorf("%s now uses a new or changed %s, %s, which Go code must bind; restart the game", name, r.Class, r.Name)
			}
			p.resources[r.Name] = r
		}
	}
	if p.gpu, err = device.Pipeline(desc); err != nil {
		return p, err
	}
	p.first = cmp.Or(p.first, p.gpu)
	if err := p.gpu.CheckReplaces(p.first); err != nil {
		return p, fmt.Errorf("%w; restart the game", err)
	}
	return p, nil
}

func installProgram(s *Scene, p *Program, read builtProgram) (err error) {
	device, compiled, next := s.game.device, read.program, make([]Pipeline, len(p.pipelines))
	for i, pipeline := range p.pipelines {
		if next[i], err = pipeline.with(device, compiled); err != nil {
			device.ReleasePipelines(compiled.Shaders()...)
			return err
		}
	}
	if p.current != nil {
		device.ReleasePipelines(p.current.Shaders()...)
	}
	for i, pipeline := range p.pipelines {
		*pipeline = next[i]
	}
	p.current, p.compiled = compiled, p.compiled || read.compiled
	return nil
}

// Release undoes one LoadProgram. The last frees the program and its pipelines. It does nothing after that.
func (p *Program) Release() { release(p) }

func freeProgram(s *Scene, p *Program) {
	s.game.device.ReleasePipelines(p.current.Shaders()...)
	for _, pipeline := range p.pipelines {
		pipeline.gpu = nil
	}
	p.current, p.pipelines = nil, nil
}
