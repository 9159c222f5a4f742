package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"text/tabwriter"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

type infoCommand struct {
	Model string  `arg:"" help:"A .glb, .gltf, .fbx or .obj file."`
	JSON  bool    `help:"Print one line of JSON."`
	Scene *int    `placeholder:"INDEX" help:"Read this scene in place of the file's default."`
	Clip  string  `placeholder:"NAME|INDEX" help:"Pose the model with this clip."`
	Time  float32 `placeholder:"S" help:"The time in the clip, in seconds. It clamps and never loops."`
	Blend string  `placeholder:"CLIP:S:WEIGHT" help:"Mix in a second clip at a time, by a weight from 0 to 1."`
}

func (c *infoCommand) Run(results io.Writer) error {
	var options []model.Option
	if c.Scene != nil {
		options = append(options, model.WithScene(*c.Scene))
	}
	m, err := loadModel(c.Model, options...)
	if err != nil {
		return err
	}
	report := describe(m)
	pose, err := c.pose(m)
	if err == nil {
		report.Pose, err = measure(m, pose)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Model, err)
	}
	if c.JSON {
		return json.NewEncoder(results).Encode(report)
	}
	return report.print(results)
}

func (c *infoCommand) pose(m *model.Model) (*model.Pose, error) {
	if c.Clip == "" && c.Time != 0 {
		return nil, errors.New("--time needs --clip")
	}
	pose, err := samplePose(m, c.Clip, c.Time)
	if err != nil || c.Blend == "" {
		return pose, err
	}
	malformed := fmt.Errorf("--blend is %q, but must be CLIP:SECONDS:WEIGHT with a weight from 0 to 1", c.Blend)
	parts := regexp.MustCompile(`^(.+):(.+):(.+)$`).FindStringSubmatch(c.Blend) // a name may hold colons
	if parts == nil {
		return nil, malformed
	}
	time, timeErr := strconv.ParseFloat(parts[2], 32)
	weight, weightErr := strconv.ParseFloat(parts[3], 32)
	if inRange := weight >= 0 && weight <= 1; !inRange || timeErr != nil || weightErr != nil {
		return nil, malformed
	}
	other, err := samplePose(m, parts[1], float32(time))
	if err != nil {
		return nil, err
	}
	pose.Blend(other, float32(weight))
	pose.Update()
	return pose, nil
}

type modelReport struct {
	Name      string           `json:"name"`
	Nodes     int              `json:"nodes"`
	Tree      []nodeReport     `json:"tree"`
	Meshes    []meshReport     `json:"meshes"`
	Joints    []string         `json:"joints"`
	Clips     []clipReport     `json:"clips"`
	Materials []materialReport `json:"materials"`
	Unit      float32          `json:"metres_per_unit"`
	Pose      poseReport       `json:"pose"`
}

// nodeReport has the name that SetHidden and Attach take. Parent and Mesh are indices, or -1.
type nodeReport struct {
	Name   string `json:"name"`
	Parent int    `json:"parent"`
	Mesh   int    `json:"mesh"`
}

type meshReport struct {
	Name         string   `json:"name"`
	Primitives   int      `json:"primitives"`
	Vertices     int      `json:"vertices"`
	Triangles    int      `json:"triangles"`
	MorphTargets []string `json:"morph_targets,omitempty"`
}

type clipReport struct {
	Name     string  `json:"name"`
	Duration float32 `json:"duration"`
	Channels int     `json:"channels"`
}

type materialReport struct {
	Name      string   `json:"name"`
	AlphaMode string   `json:"alpha_mode"`
	Maps      []string `json:"maps,omitempty"`
}

// poseReport measures the corners of every triangle, in the file's own axes and units.
type poseReport struct {
	Min       *[3]float32 `json:"min"`
	Max       *[3]float32 `json:"max"`
	Centroid  *[3]float32 `json:"centroid"`
	Triangles int         `json:"triangles"`
}

func describe(m *model.Model) modelReport {
	r := modelReport{
		Name: m.Name, Nodes: len(m.Nodes), Unit: m.FileUnit,
		Tree: []nodeReport{}, Meshes: []meshReport{}, Joints: []string{}, Clips: []clipReport{}, Materials: []materialReport{},
	}
	for _, node := range m.Nodes {
		r.Tree = append(r.Tree, nodeReport{node.Name, node.Parent, node.Mesh})
	}
	for _, mesh := range m.Meshes {
		counts := meshReport{Name: mesh.Name, Primitives: len(mesh.Primitives), MorphTargets: mesh.TargetNames}
		for _, p := range mesh.Primitives {
			counts.Vertices += len(p.Positions)
			if p.Mode == model.Triangles {
				counts.Triangles += len(p.Indices) / 3
			}
		}
		r.Meshes = append(r.Meshes, counts)
	}
	listed := make([]bool, len(m.Nodes))
	for _, skin := range m.Skins {
		for _, joint := range skin.Joints {
			if !listed[joint] {
				listed[joint], r.Joints = true, append(r.Joints, m.Nodes[joint].Name)
			}
		}
	}
	for _, clip := range m.Clips {
		r.Clips = append(r.Clips, clipReport{clip.Name, clip.Duration, len(clip.Channels)})
	}
	for _, material := range m.Materials {
		r.Materials = append(r.Materials, describeMaterial(&material))
	}
	return r
}

func describeMaterial(material *model.Material) materialReport {
	modes := [...]string{model.Opaque: "opaque", model.Mask: "mask", model.Blend: "blend"}
	r := materialReport{Name: material.Name, AlphaMode: modes[material.AlphaMode]}
	for i, role := range [...]string{"base colour", "metallic-roughness", "normal", "occlusion", "emissive", "sheen", "transmission"} {
		if image := material.Maps()[i].Image; image != nil {
			r.Maps = append(r.Maps, fmt.Sprintf("%s %dx%d", role, image.Pixels.Rect.Dx(), image.Pixels.Rect.Dy()))
		}
	}
	return r
}

func measure(m *model.Model, pose *model.Pose) (poseReport, error) {
	var vertices []vmath.Vec3
	var x, y, z, corners float64
	bounds, toFile := vmath.EmptyBox, vmath.V3(-1, 1, 1).Scale(1/m.FileUnit)
	for i, node := range m.Nodes {
		if node.Mesh == model.None {
			continue
		}
		for j, p := range m.Meshes[node.Mesh].Primitives {
			if p.Mode != model.Triangles {
				continue
			}
			vertices = pose.Vertices(vertices[:0], i, j)
			for _, index := range p.Indices {
				v := vertices[index].Mul(toFile)
				bounds = bounds.Include(v)
				x, y, z, corners = x+float64(v.X), y+float64(v.Y), z+float64(v.Z), corners+1
			}
		}
	}
	if corners == 0 {
		return poseReport{}, nil
	}
	if sum := x + y + z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return poseReport{}, errors.New("the posed model is too large for 32-bit numbers")
	}
	array := func(v vmath.Vec3) *[3]float32 { return &[3]float32{v.X + 0, v.Y + 0, v.Z + 0} } // + 0 turns -0 into 0
	centroid := vmath.V3(float32(x/corners), float32(y/corners), float32(z/corners))
	return poseReport{array(bounds.Min), array(bounds.Max), array(centroid), int(corners) / 3}, nil
}

func (r *modelReport) print(results io.Writer) error {
	w := tabwriter.NewWriter(results, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n\nNodes (%d), by the names that SetHidden and Attach take\n", r.Name, r.Nodes)
	r.printTree(w)
	fmt.Fprintf(w, "\nMeshes (%d)\n", len(r.Meshes))
	for i, mesh := range r.Meshes {
		fmt.Fprintf(w, "  %d\t%q\t%d primitives\t%d vertices\t%d triangles", i, mesh.Name, mesh.Primitives, mesh.Vertices, mesh.Triangles)
		if mesh.MorphTargets != nil {
			fmt.Fprintf(w, "\tmorph targets %q", mesh.MorphTargets)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "\nJoints (%d)\n", len(r.Joints))
	for _, name := range r.Joints {
		fmt.Fprintf(w, "  %q\n", name)
	}
	fmt.Fprintf(w, "\nClips (%d)\n", len(r.Clips))
	for i, clip := range r.Clips {
		fmt.Fprintf(w, "  %d\t%q\t%.3f s\t%d channels\n", i, clip.Name, clip.Duration, clip.Channels)
	}
	fmt.Fprintf(w, "\nMaterials (%d)\n", len(r.Materials))
	for i, material := range r.Materials {
		fmt.Fprintf(w, "  %d\t%q\t%s", i, material.Name, material.AlphaMode)
		for _, use := range material.Maps {
			fmt.Fprint(w, ", ", use)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "\nPose, in the file's axes and units of %g m\n  triangles\t%d\n", r.Unit, r.Pose.Triangles)
	if r.Pose.Triangles > 0 {
		fmt.Fprintf(w, "  min\t%.6g\n  max\t%.6g\n  centroid\t%.6g\n", *r.Pose.Min, *r.Pose.Max, *r.Pose.Centroid)
	}
	return w.Flush()
}

// printTree puts each node under its parent.
func (r *modelReport) printTree(w io.Writer) {
	const deepestIndent = 24 // or a long chain would fill the screen with spaces
	children := map[int][]int{}
	for i, node := range r.Tree {
		children[node.Parent] = append(children[node.Parent], i)
	}
	var printChildren func(parent, depth int)
	printChildren = func(parent, depth int) {
		for _, i := range children[parent] {
			fmt.Fprintf(w, "  %*s%q", min(depth, deepestIndent), "", r.Tree[i].Name)
			if mesh := r.Tree[i].Mesh; mesh != model.None {
				fmt.Fprintf(w, "  mesh %d", mesh)
			}
			fmt.Fprintln(w)
			printChildren(i, depth+1)
		}
	}
	printChildren(model.None, 0)
}
