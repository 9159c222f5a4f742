package particles

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// pieceSize is the bytes in a Piece of meshes.hlsl.
const pieceSize = 48

// meshPass draws the particles that are meshes, in the picture and in shadow maps: one draw an emitter.
type meshPass struct {
	system            *system
	draws             []meshDraw
	geometries        map[*madang.Mesh]*geometry
	pieces, arguments *gfx.Buffer
	reset             [5]uint32
}

type meshDraw struct {
	*geometry
	firstJob, jobs int
}

// geometry is a mesh as it was when an emitter began to use it.
type geometry struct {
	vertices, indices *gfx.Buffer
	count             int
	radius            float32
	used              bool // by an emitter, in this frame
}

type meshVertex struct {
	Position, Normal vmath.Vec3
	Color            vmath.Color
}

var meshLayout = gfx.LayoutOf[meshVertex]()

// prepare lists the jobs of the emitters that have meshes.
func (p *meshPass) prepare() {
	sys, g := p.system, &p.system.gpu
	p.draws = p.draws[:0]
	for i, src := range sys.sources {
		if src.emitter.Mesh == nil || g.err != nil {
			continue
		}
		d := meshDraw{geometry: p.geometryOf(src.emitter.Mesh), firstJob: len(sys.jobs)}
		sys.styles[i].radius = d.radius
		sys.list(i)
		if d.jobs = len(sys.jobs) - d.firstJob; d.jobs > 0 && d.count > 0 {
			g.fit(&p.pieces, d.jobs*pageSize, pieceSize)
			p.draws = append(p.draws, d)
		}
	}
	for mesh, shape := range p.geometries {
		if !shape.used {
			release(shape.vertices, shape.indices)
			delete(p.geometries, mesh)
		}
		shape.used = false
	}
}

func (p *meshPass) geometryOf(mesh *madang.Mesh) *geometry {
	if g := &p.system.gpu; p.geometries == nil {
		p.geometries, p.arguments = map[*madang.Mesh]*geometry{}, g.newArguments()
		g.scene.AddPass("particle shadows", madang.AtShadow, p)
		g.scene.AddPass("particle meshes", madang.BeforePass("sky"), p)
	}
	if p.geometries[mesh] == nil {
		p.geometries[mesh] = newGeometry(&p.system.gpu, mesh)
	}
	p.geometries[mesh].used = true
	return p.geometries[mesh]
}

func newGeometry(g *gpu, mesh *madang.Mesh) *geometry {
	var all gfx.Geometry[meshVertex]
	made := &geometry{}
	for _, part := range (*madang.Model)(mesh).Data().Meshes {
		for _, primitive := range part.Primitives {
			for _, index := range primitive.Indices {
				all.Indices = append(all.Indices, index+uint32(len(all.Vertices)))
			}
			for i, position := range primitive.Positions {
				v := meshVertex{Position: position, Color: vmath.White}
				if i < len(primitive.Normals) {
					v.Normal = primitive.Normals[i]
				}
				if i < len(primitive.Colors) {
					v.Color = primitive.Colors[i]
				}
				all.Vertices, made.radius = append(all.Vertices, v), max(made.radius, position.Len())
			}
		}
	}
	if made.count = len(all.Indices); made.count > 0 {
		var err error
		made.vertices, made.indices, err = all.Upload(g.device)
		g.ok(err)
	}
	return made
}

func (p *meshPass) Draw(view *madang.View) {
	g, d := &p.system.gpu, view.Device
	if len(p.draws) == 0 || g.err != nil {
		return
	}
	desc := gfx.PipelineDesc{Vertex: g.shader(meshProgram, "VSPiece"), Layout: meshLayout}
	if view.Target.Color == nil {
		desc.Rasterizer = gfx.Rasterizer{ClampDepth: true, SlopeBias: 1}
	} else {
		desc.Pixel = g.shader(meshProgram, "PSPiece")
	}
	p.system.bind(view)
	d.Bind("PiecesOut", p.pieces)
	d.Bind("Pieces", p.pieces)
	d.Bind("PieceDrawOut", p.arguments)
	for _, draw := range p.draws {
		p.reset[0], g.frame.First = uint32(draw.count), uint32(draw.firstJob)
		p.arguments.Write(0, gfx.Bytes(p.reset[:]))
		if g.dispatch(meshProgram, "CSPieces", draw.jobs); g.use(desc) {
			d.SetVertexBuffer(0, draw.vertices)
			d.SetIndexBuffer(draw.indices)
			d.DrawIndexedIndirect(p.arguments, 0, 1)
		}
	}
}

func (p *meshPass) release() {
	release(p.pieces, p.arguments)
	for _, shape := range p.geometries {
		release(shape.vertices, shape.indices)
	}
}
