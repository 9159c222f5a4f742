package shader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// entryFromSPIRV describes and corrects glslang's code. declared is the same entry point unoptimised:
// the optimiser drops unused inputs, and Direct3D counts them.
func entryFromSPIRV(name string, stage Stage, m, declared *module) (_ *Entry, err error) {
	x := indexModule(m)
	if x.functions > 1 {
		return nil, errors.New("one of its functions cannot be inlined: take out recursion, and any discard in the head of a loop")
	}
	e := &Entry{Name: name, Stage: stage, Threads: x.threads}
	if stage != Compute {
		signatures := indexModule(declared)
		if e.Inputs, err = signatures.parameters(storageInput); err != nil {
			return nil, err
		}
		if e.Outputs, err = signatures.parameters(storageOutput); err != nil {
			return nil, err
		}
	}
	bindings := map[uint32]int{}
	for _, v := range x.variables {
		if v.storage != storageUniformConstant && v.storage != storageUniform && v.storage != storageBuffer {
			continue
		}
		r, err := x.resource(v)
		if err != nil {
			return nil, err
		}
		// A texture that is both sampled and compared has two variables.
		r.Binding = slices.IndexFunc(e.Resources, func(s Resource) bool { return s.Name == r.Name })
		if r.Binding < 0 {
			r.Binding = len(e.Resources)
			e.Resources = append(e.Resources, r)
		}
		bindings[v.id] = r.Binding
	}
	m.correct(bindings)
	e.SPIRV = m.bytes()
	return e, nil
}

// place is an id, or one member of the struct type with that id.
type place struct {
	id     uint32
	member int
}

func whole(id uint32) place { return place{id, -1} }

type decorationAt struct {
	place
	decoration uint32
}

type variable struct{ id, storage, typeID uint32 }

// moduleIndex is what reflection looks up in a module.
type moduleIndex struct {
	names       map[place]string
	decorations map[decorationAt][]uint32
	definitions map[uint32]instruction // types and constants
	variables   []variable
	compared    map[uint32]bool // sampler variables used in a comparison
	loaded      map[uint32]bool // storage image variables that are read
	threads     [3]int
	functions   int
}

func indexModule(m *module) *moduleIndex {
	x := &moduleIndex{
		names: map[place]string{}, decorations: map[decorationAt][]uint32{}, definitions: map[uint32]instruction{},
		compared: map[uint32]bool{}, loaded: map[uint32]bool{},
	}
	from := map[uint32]uint32{} // the variable behind a loaded value, or behind a sampled image's sampler
	for _, i := range m.code {
		switch a := i.args; i.op {
		case opName:
			x.names[whole(a[0])] = literalString(a[1:])
		case opMemberName:
			x.names[place{a[0], int(a[1])}] = literalString(a[2:])
		case opDecorate, opDecorateString:
			x.decorations[decorationAt{whole(a[0]), a[1]}] = a[2:]
		case opMemberDecorate:
			x.decorations[decorationAt{place{a[0], int(a[1])}, a[2]}] = a[3:]
		case opExecutionMode:
			if a[1] == modeLocalSize {
				x.threads = [3]int{int(a[2]), int(a[3]), int(a[4])}
			}
		case opConstant:
			x.definitions[a[1]] = i
		case opVariable:
			x.variables = append(x.variables, variable{a[1], a[2], x.definitions[a[0]].args[2]})
		case opFunction:
			x.functions++
		case opLoad:
			from[a[1]] = a[2]
		case opSampledImage:
			from[a[1]] = from[a[3]]
		case opSampleDref, opSampleDrefLod, opDrefGather:
			x.compared[from[a[2]]] = true
		case opImageRead:
			x.loaded[from[a[2]]] = true
		default:
			if i.isType() {
				x.definitions[a[0]] = i
			}
		}
	}
	return x
}

func (x *moduleIndex) has(p place, decoration uint32) bool {
	_, ok := x.decorations[decorationAt{p, decoration}]
	return ok
}

func (x *moduleIndex) number(p place, decoration uint32) int {
	if value := x.decorations[decorationAt{p, decoration}]; len(value) > 0 {
		return int(value[0])
	}
	return Absent
}

// typeOf translates a type. glslang transposes matrices: SPIR-V's columns are HLSL's rows.
func (x *moduleIndex) typeOf(id uint32) (t Type) {
	switch d := x.definitions[id]; d.op {
	case opTypeFloat:
		t = Type{Scalar: Float, Columns: 1}
	case opTypeInt, opTypeBool:
		t = Type{Scalar: Uint, Columns: 1}
		if d.op == opTypeInt && d.args[2] == 1 {
			t.Scalar = Int
		}
	case opTypeVector:
		t = x.typeOf(d.args[1])
		t.Columns = int(d.args[2])
	case opTypeMatrix:
		t = x.typeOf(d.args[1])
		t.Rows = int(d.args[2])
	case opTypeArray:
		t = x.typeOf(d.args[1])
		t.Length = max(t.Length, 1) * int(x.definitions[d.args[2]].args[2])
	case opTypeRuntimeArray:
		t = x.typeOf(d.args[1])
	case opTypeStruct:
		for n, member := range d.args[1:] {
			p := place{id, n}
			m := Member{x.names[p], x.typeOf(member), x.number(p, decorationOffset)}
			m.Type.ColumnMajor = m.Type.Rows > 0 && x.has(p, decorationRowMajor)
			t.Members = append(t.Members, m)
		}
	}
	return t
}

func (x *moduleIndex) parameters(storage uint32) (list []Parameter, _ error) {
	for _, v := range x.variables {
		if v.storage != storage {
			continue
		}
		t, location := x.typeOf(v.typeID), x.number(whole(v.id), decorationLocation)
		semantic, index := SplitSemantic(literalString(x.decorations[decorationAt{whole(v.id), decorationSemantic}]))
		if semantic == "" && location == Absent {
			continue // a built-in that glslang put together, such as the clip distances
		}
		if semantic == "" || t.Scalar == "" {
			return nil, fmt.Errorf("%s needs a semantic; a function that is no entry point needs a name that does not start with VS or PS", x.names[whole(v.id)])
		}
		for row := range max(t.Length, 1) * max(t.Rows, 1) {
			p := Parameter{semantic, index + row, Type{Scalar: t.Scalar, Columns: t.Columns}, location, Absent}
			if location != Absent {
				p.Location += row
			}
			// glslang splits an array into variables that all bear the first one's semantic.
			for name := x.names[whole(v.id)]; find(list, p) >= 0; p.Index++ {
				if name == "" || name[len(name)-1] != ']' {
					return nil, fmt.Errorf("the semantic %v is used twice", p)
				}
			}
			list = append(list, p)
		}
	}
	return list, nil
}

func (x *moduleIndex) resource(v variable) (Resource, error) {
	r := Resource{Name: cmp.Or(x.names[whole(v.id)], x.names[whole(v.typeID)]), Register: Absent, loaded: x.loaded[v.id]}
	switch d := x.definitions[v.typeID]; {
	case d.op == opTypeSampler && x.compared[v.id]:
		r.Class = SamplerComparisonState
	case d.op == opTypeSampler:
		r.Class = SamplerState
	case d.op == opTypeImage:
		r.Class, r.Type = x.image(d.args)
	case d.op == opTypeStruct && v.storage == storageUniform && x.has(whole(v.typeID), decorationBlock):
		r.Class, r.Type = CBuffer, x.typeOf(v.typeID)
		r.Size = roundUp(r.Type.Size(), 16)
		if r.Name == "$Global" {
			r.Name = "$Globals"
		}
	case d.op == opTypeStruct:
		r.Class, r.Type = RWStructuredBuffer, x.typeOf(v.typeID).Members[0].Type
		r.Size = x.number(whole(d.args[1]), decorationArrayStride)
		if x.has(place{v.typeID, 0}, decorationNonWritable) {
			r.Class = StructuredBuffer
		}
	}
	if r.Class == "" {
		return r, errUnsupported(r.Name)
	}
	return r, nil
}

// image translates the operands of an OpTypeImage. The class is empty if the engine has none for it.
func (x *moduleIndex) image(args []uint32) (Class, Type) {
	type form struct{ dim, arrayed, multisampled, sampled uint32 }
	class := map[form]Class{
		{dim2D, 0, 0, 1}: Texture2D, {dim2D, 1, 0, 1}: Texture2DArray, {dimCube, 0, 0, 1}: TextureCube,
		{dim2D, 0, 0, 2}: RWTexture2D, {dim2D, 1, 0, 2}: RWTexture2DArray,
		{dimBuffer, 0, 0, 1}: Buffer, {dimBuffer, 0, 0, 2}: RWBuffer,
	}[form{args[2], args[4], args[5], args[6]}]
	t := Type{Scalar: x.typeOf(args[1]).Scalar}
	if class == Buffer || class.Writable() {
		switch args[7] {
		case 3, 24, 33: // R32f, R32i, R32ui
			t.Columns = 1
		case 6, 25, 35: // Rg32f, Rg32i, Rg32ui
			t.Columns = 2
		default:
			t.Columns = 4
		}
	}
	return class, t
}
