package nav_test

import (
	"bytes"
	"flag"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

var soldierCount = flag.Int("soldiers", 20_000, "the size of BenchmarkBattleFile's battle")

type soldier struct {
	Health, Cooldown float32
	Target           madang.GameObject `json:",omitzero"`
}

// battle has regiments on the march. Each soldier has a state machine, a sword on a bone and a row in a table, and every tenth has fallen.
func battle(t testing.TB, count int) (*stage, *madang.Table[soldier]) {
	const regiment = 400
	files := int(math.Sqrt(float64(count)))
	st := field(t, float32(files+60)).bake()
	data := figure.New(figure.Style{})
	blade := data.Nodes[data.Node("Sword")]
	sword, err := st.s.NewModel(&model.Model{
		Name: "sword", Meshes: data.Meshes[blade.Mesh:][:1], Materials: data.Materials,
		Nodes: []model.Node{{Parent: model.None, Local: blade.Local, Skin: model.None}},
	})
	st.must(err)
	body, err := st.s.NewModel(data)
	st.must(err)
	st.must(body.SetGraph(motion.Graph{
		Parameters: []string{"speed"},
		Blends:     []motion.Blend{{Name: "Gait", X: "speed", Points: []motion.Point{{Clip: "Idle"}, {Clip: "Walk", X: figure.WalkSpeed}}}},
		Layers:     []motion.Layer{{Name: "Arms", Bones: map[string]float32{"Chest": 1}}},
		States:     []motion.State{{Name: "March", Clip: "Gait"}, {Name: "Strike", Clip: "Attack", Layer: "Arms"}},
	}))
	soldiers := madang.RegisterTable[soldier](st.s, "Soldier")
	var last madang.GameObject
	var agents []nav.Agent
	for i := range count {
		o, prop := st.s.New("soldier"), st.s.New("sword")
		o.SetPosition(v3(float32(i%files-files/2), 0, float32(i/files-files/2)))
		o.SetLayer(madang.Layer(1 + 2*i/count))
		a := o.Animate(body)
		a.SetTeamColor(vmath.Color{R: 0.8, G: 0.1, B: float32(2 * i / count), A: 1})
		a.Seek(float32(i%97) / 97)
		prop.Render(sword)
		if st.must(a.Attach(prop, "RightHand")); i%10 == 9 {
			a.PlayOnce("Die")
			continue
		}
		o.Add(nav.Gait{Parameter: "speed"})
		soldiers.Set(o, soldier{float32(i%100) + 1, float32(i%1009) / 1009, last})
		if agents, last = append(agents, st.Add(o, nav.Walker{})), o; len(agents) == regiment {
			st.March(agents, o.Position().Add(v3(3.3, 0, 17.1)), nav.Formation{})
			agents = agents[:0]
		}
	}
	st.game.Frames(30)
	return st, soldiers
}

func BenchmarkBattleFile(b *testing.B) {
	st, _ := battle(b, *soldierCount)
	for _, name := range []string{"battle.json", "battle.json.zst"} {
		path := filepath.Join(b.TempDir(), name)
		for _, step := range []struct {
			name string
			run  func(string) error
		}{{"save", st.s.Save}, {"load", st.s.Restore}} {
			b.Run(step.name+"/"+name, func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					st.must(step.run(path))
				}
				info, err := os.Stat(path)
				st.must(err)
				b.ReportMetric(float64(info.Size())/float64(*soldierCount), "file-B/soldier")
			})
		}
	}
}

func TestABattleComesBackWholeOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	st, soldiers := battle(t, 5100) // of which the file has a line for each object
	folder := t.TempDir()
	save := func(name string) []byte {
		st.must(st.s.Save(filepath.Join(folder, name)))
		text, err := os.ReadFile(filepath.Join(folder, name))
		st.must(err)
		return text
	}
	before, compressed, count := save("before.json"), save("battle.json.zst"), soldiers.Len()
	st.expect(5*len(compressed) < len(before), "%d bytes are compressed to %d", len(before), len(compressed))
	st.must(st.s.Restore(filepath.Join(folder, "battle.json.zst")))
	st.expect(soldiers.Len() == count, "%d soldiers became %d", count, soldiers.Len())
	runtime.GOMAXPROCS(1)
	after := bytes.Split(save("after.json"), []byte("\n"))
	for i, line := range bytes.Split(before, []byte("\n")) {
		st.expect(bytes.Equal(line, after[i]), "%s became %s", line, after[i])
	}
}
