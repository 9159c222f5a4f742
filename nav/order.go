package nav

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/nav/internal/crowd"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Order is what an agent has been told, as it is cloned and saved. The methods of [Agent] and [World.March] set it.
type Order struct {
	Kind     OrderKind         `json:"kind"`
	Done     bool              `json:"done,omitzero"` // it has arrived
	Point    vmath.Vec3        `json:"point,omitzero"`
	Target   madang.GameObject `json:"target,omitzero"`
	Distance float32           `json:"distance,omitzero"` // to keep from Target
	Facing   vmath.Vec2        `json:"facing,omitzero"`   // of a formation, as X and Z
	Slot     vmath.Vec2        `json:"slot,omitzero"`     // from Point to its place in the formation
}

// OrderKind says which fields of an Order count. As text it is "none", "go", "follow" or "march".
type OrderKind uint8

// The kinds of order.
const (
	NoOrder OrderKind = iota
	GoOrder
	FollowOrder
	MarchOrder
)

var orderNames = []string{"none", "go", "follow", "march"}

// MarshalText returns the kind's name.
func (k OrderKind) MarshalText() ([]byte, error) {
	if k > MarchOrder {
		return nil, fmt.Errorf("there is no kind of order %d", k)
	}
	return []byte(orderNames[k]), nil
}

// UnmarshalText reads a kind's name.
func (k *OrderKind) UnmarshalText(name []byte) error {
	index := slices.Index(orderNames, string(name))
	if index < 0 {
		return fmt.Errorf("there is no kind of order %q; use one of %q", name, orderNames)
	}
	*k = OrderKind(index)
	return nil
}

func (o *Order) validate() error {
	if o.Kind > MarchOrder || !finite(o.Point) || !(o.Distance >= 0) || !finite(vmath.V3(o.Distance, o.Facing.Len(), o.Slot.Len())) {
		return fmt.Errorf("an order needs a known Kind, finite measures and a Distance that is not negative, not %+v", *o)
	}
	return nil
}

func finite(p vmath.Vec3) bool { return vmath.Finite(p.X) && vmath.Finite(p.Y) && vmath.Finite(p.Z) }

func mustBeFinite(p vmath.Vec3) {
	if !finite(p) {
		panic(fmt.Sprintf("nav: %v is not finite", p))
	}
}

// Status is how an agent's order stands.
type Status uint8

// The statuses. An agent that has arrived or has no way keeps its order, and sets off again when it
// has been pushed aside, its target moves or a way opens.
const (
	Idle     = Status(crowd.Idle)     // it has no order or has set it aside, or the object that it followed is gone
	Planning = Status(crowd.Planning) // it waits to be shown the way
	Walking  = Status(crowd.Walking)
	Arrived  = Status(crowd.Arrived) // it is there, or as near as those who came first allow
	NoWay    = Status(crowd.NoWay)
)

// String returns the name of the constant.
func (s Status) String() string {
	return [...]string{"Idle", "Planning", "Walking", "Arrived", "NoWay"}[s]
}

// Status returns how the agent's order stands.
func (a Agent) Status() Status {
	id, w := a.id(), a.world
	switch order := &w.orders[id]; {
	case atomic.LoadUint64(&w.ordered[id/64])>>(id%64)&1 == 0:
		return Status(w.crowd().Agents[id].Status)
	case order.Kind == NoOrder:
		return Idle
	case order.Done:
		return Arrived
	}
	return Planning
}

// GoTo sends the agent to the ground nearest a point. All who are sent to the same point share one plan,
// and gather around it. To repeat an order costs next to nothing.
func (a Agent) GoTo(point vmath.Vec3) {
	mustBeFinite(point)
	a.world.setOrder(a.id(), Order{Kind: GoOrder, Point: point})
}

// Follow has the agent keep within a distance of an object, until that is destroyed.
func (a Agent) Follow(target madang.GameObject, distance float32) {
	order := Order{Kind: FollowOrder, Target: target, Distance: distance}
	if must(order.validate()); target.Alive() && target.Scene() != a.object.Scene() {
		panic("nav: an agent can follow only an object of its own scene")
	}
	a.world.setOrder(a.id(), order)
}

// Stop takes the agent's order away.
func (a Agent) Stop() { a.world.setOrder(a.id(), Order{}) }

// Confront sets the agent's order aside until Resume. Meanwhile it is Idle, faces a point, and walks straight up
// to within a distance of it. Nothing is planned, so it suits a melee, in which each of thousands has a point
// of his own that moves. It is neither cloned nor saved, and panics for a negative distance.
func (a Agent) Confront(point vmath.Vec3, distance float32) {
	if mustBeFinite(point); !(distance >= 0) {
		panic(fmt.Sprintf("nav: a distance cannot be %v", distance))
	}
	a.world.crowd().Confront(a.id(), planar.Of(point), distance)
}

// Resume ends Confront, and the agent goes on with its order: the one that it had, or any that it has been given since.
func (a Agent) Resume() { a.world.crowd().Resume(a.id()) }

func (w *World) setOrder(id uint32, order Order) {
	if w.orders[id] != order {
		w.orders[id] = order
		w.ordered.AddShared(id)
	}
}

// giveOrders hands the crowd the new orders, in the order of the agents' numbers whoever gave them first.
func (w *World) giveOrders() {
	for id := range w.ordered.All() {
		order := &w.orders[id]
		to, slot, reach := crowd.Destination{Point: order.Point}, planar.V{}, float32(0)
		switch order.Kind {
		case FollowOrder:
			to, reach = crowd.Destination{Target: order.Target}, order.Distance
		case MarchOrder:
			to.Facing, slot = planar.V{X: order.Facing.X, Z: order.Facing.Y}.Unit(), planar.V{X: order.Slot.X, Z: order.Slot.Y}
		}
		if order.Kind == NoOrder || order.Kind == FollowOrder && !order.Target.Alive() {
			w.crowd().Stop(id)
		} else {
			w.crowd().Send(id, to, slot, reach, order.Done)
		}
		order.Done = false
	}
	clear(w.ordered)
}

// Formation is the shape of a group on the march. The zero value is a square that faces the way that it goes.
type Formation struct {
	Files   int        // how many go abreast
	Spacing float32    // between centres; by default twice the width of the widest
	Facing  vmath.Vec3 // at the end of the march
}

// March sends agents to a point in ranks, at the pace of the slowest. Each gets a place that is near its
// own in the group. They break ranks where the way is narrow, and form them again beyond.
func (w *World) March(agents []Agent, point vmath.Vec3, f Formation) {
	mustBeFinite(point)
	if mustBeFinite(f.Facing); f.Files < 0 || !(f.Spacing >= 0 && f.Spacing <= mostMeasure) {
		panic(fmt.Sprintf("nav: a formation cannot have %d files at a spacing of %v", f.Files, f.Spacing))
	}
	w.scene.CheckChange()
	w.members = flat.Grow(w.members, len(agents))
	members := w.members[:len(agents)]
	var way planar.V
	var widest float32
	for i, a := range agents {
		if members[i] = (member{id: a.id(), at: planar.Of(a.Position())}); a.world != w {
			panic("nav: the agent belongs to another scene")
		}
		way, widest = way.Add(planar.Of(point).Sub(members[i].at)), max(widest, a.state().Radius)
	}
	forward := cmp.Or(planar.Of(f.Facing).Unit(), way.Unit(), planar.V{Z: 1})
	files := max(min(cmp.Or(f.Files, int(math.Ceil(math.Sqrt(float64(len(agents)))))), len(agents)), 1)
	spacing, ranks := cmp.Or(f.Spacing, 4*widest), (len(agents)+files-1)/files
	sortAlong(members, forward.Scale(-1))
	for rank := range ranks {
		row := members[rank*files : min((rank+1)*files, len(members))]
		sortAlong(row, forward.Right())
		for file, m := range row {
			slot := planar.V{X: float32(2*file - len(row) + 1), Z: float32(ranks - 1 - 2*rank)}.Scale(spacing / 2).Turn(forward)
			w.setOrder(m.id, Order{Kind: MarchOrder, Point: point, Facing: vmath.V2(forward.X, forward.Z), Slot: vmath.V2(slot.X, slot.Z)})
		}
	}
}

// member is one of those who are being given places in a formation.
type member struct {
	id    uint32
	at    planar.V
	along float32
}

func sortAlong(members []member, direction planar.V) {
	for i := range members {
		members[i].along = members[i].at.Dot(direction)
	}
	slices.SortFunc(members, func(a, b member) int {
		if a.along < b.along || a.along == b.along && a.id < b.id {
			return -1
		}
		return 1
	})
}
