package model

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

func decodeFBX(source *files, data []byte, options []Option) (*Model, error) {
	const staged = "model.fbx"
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	d, err := convertWithAssimp(source, staged, map[string][]byte{staged: data})
	if err != nil {
		return nil, err
	}
	m, err := d.decodeConverted(options)
	if err != nil {
		return nil, err
	}
	// Versions of assimp differ in whether the root turns the file's units and axes into glTF's.
	m.FileUnit = float32(fbxSetting(data, "UnitScaleFactor", 1) / 100)
	if m.FileUnit <= 0 {
		return nil, fmt.Errorf("its unit is %g m", m.FileUnit)
	}
	if len(m.Nodes) > 0 {
		m.Nodes[0].Local = vmath.Transform{Rotation: fbxUpright(data), Scale: vmath.One.Scale(m.FileUnit)}
	}
	for i := range m.Clips {
		if strings.Contains(m.Clips[i].Name, mixamoClipName) {
			m.Clips[i].Name = m.unusedClipName(source.stem)
		}
	}
	if err := m.foldPivots(&d.memory); err != nil {
		return nil, err
	}
	return m, m.Validate()
}

// fbxSetting reads a number from the GlobalSettings of a binary or a text FBX file.
func fbxSetting(data []byte, name string, otherwise float64) float64 {
	stored := binary.LittleEndian.AppendUint32([]byte("S"), uint32(len(name)))
	if _, rest, ok := bytes.Cut(data, append(stored, name...)); ok {
		// Strings, each an S, a length and the text, come before the value.
		for len(rest) > 8 && rest[0] == 'S' {
			rest = rest[min(5+int64(binary.LittleEndian.Uint32(rest[1:])), int64(len(rest))):]
		}
		if len(rest) > 8 && rest[0] == 'D' {
			return math.Float64frombits(binary.LittleEndian.Uint64(rest[1:]))
		} else if len(rest) > 8 && rest[0] == 'I' {
			return float64(int32(binary.LittleEndian.Uint32(rest[1:])))
		}
	} else if match := regexp.MustCompile(`"` + name + `"(?:,\s*"[^"]*")*,\s*(\S+)`).FindSubmatch(data); match != nil {
		if value, err := strconv.ParseFloat(string(match[1]), 64); err == nil {
			return value
		}
	}
	return otherwise
}

// fbxUpright turns the file's up and front axes onto +Y and +Z. 3ds Max writes Z up.
func fbxUpright(data []byte) vmath.Quat {
	axis := func(name string, otherwise float64) vmath.Vec3 {
		axes := map[float64]vmath.Vec3{0: vmath.Right.Neg(), 1: vmath.Up, 2: vmath.Forward}
		return axes[fbxSetting(data, name, otherwise)].Scale(signOf(float32(fbxSetting(data, name+"Sign", 1))))
	}
	return vmath.LookRotation(axis("FrontAxis", 2), axis("UpAxis", 1)).Inverse()
}

// isPivot recognises the nodes that assimp adds above a bone for its pivots and pre-rotation.
// Geometric transforms stay, as they apply to a mesh but not to its children.
func isPivot(node *Node) bool {
	_, kind, added := strings.Cut(node.Name, "_$AssimpFbx$_")
	return added && node.Mesh == None && node.Parent != None && !strings.HasPrefix(kind, "Geometric")
}

// foldPivots merges those nodes into their bones. They would triple the skeleton, and a character
// and its clips, saved apart, would not have the same ones.
func (m *Model) foldPivots(memory *budget) error {
	const longestChain = 11               // the parts of an FBX transform
	chains := make([][]int, len(m.Nodes)) // a bone, then its pivots upwards
	index := make([]int, len(m.Nodes))    // the new index of a bone, or of the bone above a pivot
	var nodes []Node
	for i, node := range m.Nodes {
		chains[i] = []int{i}
		if node.Parent != None {
			if isPivot(&m.Nodes[node.Parent]) {
				chains[i] = append(chains[i], chains[node.Parent]...)
			}
			node.Parent = index[node.Parent]
		}
		if len(chains[i]) > longestChain+1 {
			return fmt.Errorf("%s has too many pivots", label("node", i, node.Name))
		}
		if index[i] = node.Parent; isPivot(&m.Nodes[i]) {
			continue
		}
		if len(chains[i]) > 1 {
			node.Local = m.foldChain(chains[i], nil, 0)
		}
		index[i], nodes = len(nodes), append(nodes, node)
	}
	if len(nodes) == len(m.Nodes) {
		return nil
	}
	for i := range m.Clips {
		if err := m.foldClip(&m.Clips[i], chains, index, memory); err != nil {
			return err
		}
	}
	for _, skin := range m.Skins {
		for i, joint := range skin.Joints {
			skin.Joints[i] = index[joint]
		}
	}
	m.Nodes = nodes
	return nil
}

// foldClip samples each chain that a clip moves at every key that any part of the chain has.
func (m *Model) foldClip(clip *Clip, chains [][]int, index []int, memory *budget) error {
	moving := map[int][]Channel{}
	var folded []Channel
	for _, c := range clip.Channels {
		if c.Property == Weights || len(chains[c.Node]) == 1 && !isPivot(&m.Nodes[c.Node]) {
			c.Node = index[c.Node]
			folded = append(folded, c)
		} else {
			moving[c.Node] = append(moving[c.Node], c)
		}
	}
	for bone, chain := range chains {
		var times []float32
		for _, node := range chain {
			for _, c := range moving[node] {
				times = append(times, c.Times...)
			}
		}
		if times == nil || isPivot(&m.Nodes[bone]) {
			continue
		}
		slices.Sort(times)
		times = slices.Compact(times)
		if err := memory.spend(len(times), 4+4*widthOf[vmath.Transform]()); err != nil {
			return err
		}
		var values [Scale + 1][]float32
		for _, time := range times {
			local := m.foldChain(chain, moving, time)
			for property := range values {
				values[property] = append(values[property], Property(property).of(&local)...)
			}
		}
		for property, keys := range values {
			folded = append(folded, Channel{Node: index[bone], Property: Property(property), Times: times, Values: keys})
		}
	}
	clip.Channels = folded
	return nil
}

// foldChain returns the product of a chain's transforms at a time.
func (m *Model) foldChain(chain []int, moving map[int][]Channel, time float32) vmath.Transform {
	product := vmath.Identity
	for _, node := range chain {
		local := m.Nodes[node].Local
		for _, c := range moving[node] {
			c.Sample(time, c.Property.of(&local))
		}
		product = product.Mul(local.Affine())
	}
	return product.Decompose()
}
