package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/shader"
)

// PipelineDesc describes a compute pipeline, or a graphics one that suits any target.
type PipelineDesc struct {
	Compute *Shader // with nothing else

	Vertex *Shader
	Pixel  *Shader // nil draws depth alone
	Layout Layout
	// Strides is the bytes from one vertex to the next in each slot. By default that is the size
	// of the slot's Go type, or else the end of its last element.
	Strides    [MaxVertexBuffers]int
	Topology   Topology
	Rasterizer Rasterizer
	Blend      Blend // of the first colour target
	Depth      Depth
	// MoreBlends is the Blend of each of [Target.More].
	MoreBlends [MaxColorTargets - 1]Blend
}

// pipelineKey is a PipelineDesc without its layout, which cannot be a key.
type pipelineKey struct {
	compute, vertex, pixel *Shader
	strides                [MaxVertexBuffers]int
	topology               Topology
	rasterizer             Rasterizer
	blends                 [MaxColorTargets]Blend
	depth                  Depth
}

// Pipeline is shaders and the states they run with.
type Pipeline struct {
	handle
	key      pipelineKey
	layout   Layout
	slots    []inputSlot // those that the vertex shader reads
	bindings []binding
	outputs  [MaxColorTargets]shader.Scalar // of each SV_Target that is written
}

// Pipeline returns the pipeline for a description. Equal descriptions share one, and finding it
// again allocates nothing. It lasts until [Device.ReleasePipelines] or Close.
func (d *Device) Pipeline(desc PipelineDesc) (*Pipeline, error) {
	key := pipelineKey{desc.Compute, desc.Vertex, desc.Pixel, desc.Strides, desc.Topology, desc.Rasterizer, [MaxColorTargets]Blend{desc.Blend}, desc.Depth}
	copy(key.blends[1:], desc.MoreBlends[:])
	for _, p := range d.pipelines[key] {
		if slices.Equal(p.layout, desc.Layout) {
			return p, nil
		}
	}
	p := &Pipeline{handle: handle{device: d}, key: key, layout: append(Layout(nil), desc.Layout...)}
	if err := p.build(); err != nil {
		return nil, fmt.Errorf("gfx: %v: %w", p, err)
	}
	d.pipelines[key] = append(d.pipelines[key], p)
	for _, s := range key.shaders() {
		if d.keysOf[s] == nil {
			d.keysOf[s] = map[pipelineKey]bool{}
		}
		d.keysOf[s][key] = true
	}
	return p, nil
}

// ReleasePipelines frees every pipeline that has one of the shaders, as when a program is replaced.
// The shaders can still make new ones.
func (d *Device) ReleasePipelines(shaders ...*Shader) {
	for _, s := range shaders {
		for key := range d.keysOf[s] {
			for _, p := range d.pipelines[key] {
				p.release()
			}
			delete(d.pipelines, key)
			for _, partner := range key.shaders() {
				if delete(d.keysOf[partner], key); len(d.keysOf[partner]) == 0 {
					delete(d.keysOf, partner)
				}
			}
		}
	}
}

func (k pipelineKey) shaders() []*Shader {
	return slices.DeleteFunc([]*Shader{k.compute, k.vertex, k.pixel}, func(s *Shader) bool { return s == nil })
}

// CheckReplaces returns an error if a draw that suits old may not suit p, for its target, its vertex
// buffers or the registers that are bound now.
func (p *Pipeline) CheckReplaces(old *Pipeline) error {
	for i, output := range p.outputs {
		if output != "" && output != cmp.Or(old.outputs[i], shader.Float) {
			return fmt.Errorf("%v now writes %s values, which need another target", p.key.pixel, output)
		}
	}
	for _, s := range p.slots {
		if !slices.ContainsFunc(old.slots, func(o inputSlot) bool { return o.number == s.number }) {
			return fmt.Errorf("%v now reads slot %d, which needs a vertex buffer", p.key.vertex, s.number)
		}
	}
	return p.checkRegisters(old)
}

// String names the pipeline's shaders.
func (p *Pipeline) String() string {
	s, joint := "the pipeline", " with "
	for _, stage := range []*Shader{p.key.compute, p.key.vertex, p.key.pixel} {
		if stage != nil {
			s, joint = s+joint+stage.String(), " and "
		}
	}
	return s
}

func (p *Pipeline) build() (err error) {
	k := &p.key
	if err := k.check(); err != nil {
		return err
	}
	code := p.device.info.Bytecode
	desc := driver.PipelineDesc{Topology: k.topology, Rasterizer: k.rasterizer, Depth: k.depth}
	if k.compute != nil {
		desc.Compute, err = k.compute.entry.Load(code)
	} else {
		err = p.linkGraphics(&desc, code)
	}
	if err != nil {
		return err
	}
	for _, s := range []*Shader{k.compute, k.vertex, k.pixel} {
		if s != nil {
			p.bindings = p.device.appendBindings(p.bindings, s, code)
		}
	}
	p.resource, err = p.device.gpu().NewPipeline(&desc)
	return err
}

func (p *Pipeline) linkGraphics(desc *driver.PipelineDesc, code shader.Codes) error {
	k := &p.key
	slots, err := p.layout.resolve(k.strides)
	if err != nil {
		return err
	}
	if desc.Elements, err = feed(k.vertex.entry.Inputs, &slots); err != nil {
		return err
	}
	for i, s := range slots {
		if s.used {
			desc.Slots[i] = s.Slot
			p.slots = append(p.slots, s)
		}
	}
	var pixel *shader.Entry
	if k.pixel != nil {
		pixel = k.pixel.entry
		for _, out := range pixel.Outputs {
			if out.Semantic == "SV_TARGET" && !k.blends[out.Index].NoColor {
				p.outputs[out.Index] = out.Type.Scalar
			}
		}
	}
	for i, output := range p.outputs {
		switch desc.Blends[i] = k.blends[i]; {
		case output == "": // what reached the target would be undefined
			desc.Blends[i] = Blend{NoColor: true}
		case output != shader.Float && k.blends[i].Enabled:
			return errors.New("integers cannot be blended")
		}
	}
	desc.Vertex, desc.Pixel, err = shader.Link(code, k.vertex.entry, pixel, k.topology == Points)
	return err
}

func (k *pipelineKey) check() error {
	for _, field := range []struct {
		name  string
		s     *Shader
		stage Stage
	}{{"Compute", k.compute, ComputeStage}, {"Vertex", k.vertex, VertexStage}, {"Pixel", k.pixel, PixelStage}} {
		if field.s != nil && field.s.Stage() != field.stage {
			return fmt.Errorf("its %s is a %s shader", field.name, field.s.Stage())
		}
	}
	switch slope := float64(k.rasterizer.SlopeBias); {
	case k.compute == nil && k.vertex == nil:
		return errors.New("it needs a Vertex or a Compute shader")
	case k.compute != nil && *k != pipelineKey{compute: k.compute}:
		return errors.New("a Compute shader goes with no other shader or state")
	case k.topology > Points || k.rasterizer.Cull > CullNone || k.depth.Compare > Never:
		return errors.New("its Topology, Cull or Compare is none of the named values")
	case math.IsNaN(slope) || math.IsInf(slope, 0):
		return errors.New("its SlopeBias must be finite")
	}
	err := checkBlend(k.blends[0], "Blend")
	for i, b := range k.blends[1:] {
		err = cmp.Or(err, checkBlend(b, fmt.Sprintf("MoreBlends[%d]", i)))
	}
	return err
}

func checkBlend(b Blend, field string) error {
	colorFactor := func(f Factor) bool {
		return f == SourceColor || f == InverseSourceColor || f == TargetColor || f == InverseTargetColor
	}
	switch color, alpha := b.Color, b.Alpha; {
	case max(color.Source, color.Target, alpha.Source, alpha.Target) > InverseTargetAlpha || max(color.Operation, alpha.Operation) > Max:
		return fmt.Errorf("in its %s, a Factor or Operation is none of the named values", field)
	case colorFactor(alpha.Source) || colorFactor(alpha.Target):
		return fmt.Errorf("its %s.Alpha has a colour factor: use the alpha one", field)
	case b.Enabled && color == Equation{} && alpha == Equation{}:
		return fmt.Errorf("its %s is Enabled with every factor Zero, which draws black: start from AlphaBlend", field)
	}
	return nil
}
