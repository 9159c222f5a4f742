package madang

import (
	"runtime"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/vmath"
)

// Parallel calls update for each of the objects, on all cores, with the object's index and its local
// transform to change. Destroyed objects are skipped. Keep rotations at length 1.
//
// The function may read the scene and make collision queries. Both see every object where it was
// before the call, so the result is the same on any number of cores. On its own object it may also
// call Move, set the colour and the data, and control the clips; no other call of the function may read
// the last three meanwhile, or the place of what is on its bones. Any other change to the scene panics,
// and so does listing an object twice.
//
// To allocate nothing, make the function once rather than in every frame.
func (s *Scene) Parallel(objects []GameObject, update func(i int, local *vmath.Transform)) {
	if s.check(); update == nil {
		panic("madang: the function given to Parallel is nil")
	}
	s.tellTables()
	for _, t := range s.tables {
		t.beginParallel()
	}
	p := &s.parallel
	if p.loop == nil {
		p.scene, p.loop = s, parallel.NewLoop(worthACore, p.editRange)
	}
	// Long runs keep the cores out of each other's cache lines, and many for each even out their work, which is often in clumps.
	p.loop.SetGrain(max(len(objects)/(32*runtime.GOMAXPROCS(0)), shortestRun))
	p.objects, p.update = objects, update
	s.world.BeginEdit()
	s.anim.SetShared(true)
	defer p.end()
	p.loop.Run(len(objects))
	p.update = nil
}

const (
	worthACore  = 512 // objects, to wake another for
	shortestRun = 64
)

// parallelRun is a call of Parallel.
type parallelRun struct {
	scene   *Scene
	loop    *parallel.Loop
	objects []GameObject
	update  func(int, *vmath.Transform)
	misused atomic.Bool
}

func (p *parallelRun) editRange(from, to int) {
	w := &p.scene.world
	// Neighbours in the list tend to be neighbours in the scene, and then share one atomic claim.
	for from < to {
		word, claim, end := uint32(0), uint64(0), from
		for ; end < to; end++ {
			o := p.objects[end]
			if !o.Alive() {
				continue
			} else if claim != 0 && o.slot/64 != word {
				break
			} else if o.scene != p.scene || claim&(1<<(o.slot%64)) != 0 {
				p.misused.Store(true)
				return
			}
			word, claim = o.slot/64, claim|1<<(o.slot%64)
		}
		if claim == 0 {
			return
		}
		if !w.Claim(word, claim) {
			p.misused.Store(true)
			return
		}
		for ; from < end; from++ {
			if o := p.objects[from]; o.Alive() {
				p.update(from, w.Draft(o.slot))
				w.Close(o.slot)
			}
		}
		w.Keep(word, claim)
	}
}

func (p *parallelRun) end() {
	if panicked := p.update != nil; panicked {
		p.scene.world.CloseAll()
	}
	p.objects, p.update = nil, nil
	p.scene.anim.SetShared(false)
	if p.scene.world.EndEdit(); p.misused.Swap(false) {
		panic("madang: Parallel takes each object once, and only from its own scene")
	}
}

// changeOwn is change for what the function given to Parallel may do to its own object.
func (o GameObject) changeOwn() {
	if w := o.read(); w.Editing && !w.Open(o.slot) {
		o.refuse()
	}
}

// CheckChange panics where the scene may not be changed: inside Parallel, and after it has ended. A system's
// own methods call it before they change what their objects share.
func (s *Scene) CheckChange() { s.check() }
