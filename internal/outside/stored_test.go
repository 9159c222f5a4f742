package outside_test

import (
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
)

// Heater is a stored component whose switch is no part of its value.
type Heater struct{ Watts int }

type Heaters struct{ table *madang.Table[heaterRow] }

type heaterRow struct {
	Heater
	off bool
}

func (h *Heaters) Start(s *madang.Scene) { h.table = madang.NewTable[heaterRow](s, nil) }

func TestAStoredComponentStaysSwitchedOff(t *testing.T) {
	h := openTheatre(t)
	table := madang.SystemOf[Heaters](h.s).table
	madang.DefineComponent(h.s, madang.ComponentKind[Heater]{
		Name:   "Heater",
		Attach: func(c *Heater, o madang.GameObject) { table.Set(o, heaterRow{Heater: *c}) },
		Detach: func(_ *Heater, o madang.GameObject) { table.Remove(o) },
		Store: &madang.Store[Heater]{
			Read: func(o madang.GameObject) (Heater, bool) {
				if row := table.Get(o); row != nil {
					return row.Heater, true
				}
				return Heater{}, false
			},
			Enabled:    func(o madang.GameObject) bool { return !table.Get(o).off },
			SetEnabled: func(o madang.GameObject, enabled bool) { table.Get(o).off = !enabled },
		},
	})
	h.s.New("on").Add(Heater{1})
	off := h.s.New("off")
	off.Add(Heater{2})
	off.SetEnabled(Heater{}, false)
	off.Clone()
	h.check(h.s.Save(filepath.Join(h.dir, "level.json")))
	h.check(h.s.Load("level.json"))
	for o, row := range table.All() {
		if row.off != (o.Name() == "off") || table.Len() != 3 {
			t.Errorf("of %d, the one that was %s is %+v", table.Len(), o.Name(), *row)
		}
	}
}
