package main

import (
	"math/rand/v2"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// deploy replaces the battle with a new one.
func (g *game) deploy(size int) error {
	for layer := range debrisLayer + 1 {
		for _, o := range slices.Backward(g.scene.Roots(nil, layer)) {
			if o.Saved() {
				o.Destroy()
			}
		}
	}
	if err := g.layField(size); err != nil {
		return err
	}
	f := g.field
	g.battle = &battle{
		Size: size, Target: none, View: f.openingView(),
		Walls: slices.Repeat([]int{f.wallStrength()}, f.sections()), Stones: slices.Repeat([]int{none}, f.catapults()),
	}
	g.scene.New("Battle").Add(g.battle)
	g.drawUp(regiment{Side: attackers, Facing: vmath.Forward}, f.attackers, f.columns, -f.gap)
	g.drawUp(regiment{Side: defenders, Facing: vmath.Forward.Neg(), Duty: charging}, f.sally, f.columns, f.gap)
	g.drawUp(regiment{Side: defenders, Facing: vmath.Forward.Neg(), Duty: guarding}, f.garrison, f.garrisonColumns(), f.fortress.Min.Z+garrisonFront)
	for _, s := range f.walls[:f.across] {
		if s.gate == noGate {
			post := s.middle.Add(v3(0, wallHeight, 0))
			g.Regiments = append(g.Regiments, regiment{
				Side: defenders, Archers: true, Duty: onWall, Strength: f.sentries / (f.across - 1), Home: post, Goal: post, Facing: vmath.Forward.Neg(),
			})
		}
	}
	// Soldiers take their turns in the order of the table. Shuffled, the busy front is spread over all the turns.
	g.scene.Reserve(size)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(g.Regiments)) {
		g.recruit(i)
	}
	return g.join()
}

// drawUp adds regiments like one, in lines from a front backwards.
func (g *game) drawUp(r regiment, men, columns int, front float32) {
	f := g.field
	count := f.regiments(men)
	for i := range count {
		line, column := i/columns, i%columns
		abreast := min(columns, count-line*columns)
		r.Home = f.onGround(v3((float32(column)-float32(abreast-1)/2)*f.pitch, 0, front-r.Facing.Z*(float32(line)+0.5)*f.pitch))
		r.Goal, r.Strength, r.Archers = r.Home, men*(i+1)/count-men*i/count, line > 0 && (column+line)%3 == 1
		g.Regiments = append(g.Regiments, r)
	}
}

// recruit makes the men of a regiment.
func (g *game) recruit(index int) {
	r, d := &g.Regiments[index], newDice(index, 0)
	files := g.field.files
	if r.Duty == onWall {
		files = min(r.Strength, 8) // as many as a section has room for
	}
	ranks := (r.Strength + files - 1) / files
	for i := range r.Strength {
		at := r.Home.Add(v3(float32(i%files)-float32(files-1)/2, 0, (float32(ranks-1)/2-float32(i/files))*r.Facing.Z).Scale(spacing))
		if at = at.Add(d.scatter(0.15)); r.Duty != onWall {
			at = g.field.onGround(at)
		}
		o := g.scene.New("")
		o.SetLayer(r.Side.layer())
		o.SetTransform(vmath.Transform{Position: at, Rotation: vmath.LookRotation(r.Facing, vmath.Up), Scale: vmath.One})
		body := o.Animate(g.art.soldier(r))
		body.Play("Idle")
		body.Seek(3 * d.roll())
		g.crowd.Add(o, nav.Walker{Radius: soldierRadius, Speed: soldierSpeed})
		g.army.table.Set(o, soldier{Regiment: int32(index), Health: fullHealth})
	}
}

// join ties the game to the battle that the scene holds, be it new or loaded.
func (g *game) join() error {
	if err := g.army.muster(); err != nil {
		return err
	}
	for i := range g.Regiments {
		if r := &g.Regiments[i]; len(r.men) > 0 {
			r.raiseBanner(g)
			r.locate()
		}
	}
	for i, s := range g.field.walls {
		s.show(g.Walls[i] > 0)
	}
	g.arrows.reset()
	g.effects.reset()
	g.player = player{}
	g.scene.Audio().StopAll()
	g.sounds.playMusic(g.scene.Audio())
	g.scene.Camera().Cut()
	return nil
}

// place makes a part of something that shows a shape.
func place(parent madang.GameObject, s shape, at vmath.Vec3) madang.GameObject {
	o := parent.NewChild(s.name)
	o.SetPosition(at)
	o.RenderMesh(s.mesh, s.material)
	return o
}
