package physics

// wake has a body, and all that fell asleep with it, take part in steps.
func (w *World) wake(b *body) {
	for b != nil && b.inPlay && !b.awake {
		b.awake, b.rest, b.settings.Asleep = true, 0, false
		if !b.listed {
			b.listed, b.index, w.awake = true, int32(len(w.awake)), append(w.awake, b)
		}
		for _, f := range b.fixtures {
			for _, n := range f.neighbours {
				w.list(n.pair)
			}
		}
		next := b.nextAsleep
		b.nextAsleep, b = nil, next
	}
}

func (w *World) wakeSides(p *pair) {
	if w.wake(p.a.body); p.b.body.dynamic {
		w.wake(p.b.body)
	}
}

func (w *World) putToSleep() {
	for i, b := range w.awake {
		if b.dynamic && b.rest < restTime || !b.dynamic && (b.lead.beat != nil || b.propelled()) {
			w.islands.of(int32(i)).restless = true
		}
	}
	for i, b := range w.awake {
		is := w.islands.of(int32(i))
		if is.restless {
			continue
		}
		if is.sleeper == nil {
			is.sleeper, b.nextAsleep = b, b
		}
		b.nextAsleep, is.sleeper.nextAsleep = is.sleeper.nextAsleep, b
		b.awake, b.velocity, b.spin, b.previous = false, vec{}, vec{}, b.pose
		b.aim(0)
		if w.stray(b); b.dynamic {
			w.coming.slept = append(w.coming.slept, b.node.object)
		}
	}
	if len(w.strays) > 0 {
		w.forgetRemoved()
	}
}

// forgetRemoved closes up the list of awake bodies.
func (w *World) forgetRemoved() {
	kept := 0
	for i, b := range w.awake {
		if !b.awake {
			b.listed = false
			continue
		}
		if kept != i {
			b.index, w.awake[kept] = int32(kept), b
		}
		kept++
	}
	clear(w.awake[kept:])
	w.awake = w.awake[:kept]
}
