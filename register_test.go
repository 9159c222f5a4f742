package madang_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/madang-engine/madang"
)

type (
	textOut   struct{ N int }
	appendOut int
	jsonOut   struct{ N int }
	textIn    int
	lostIn    struct{ N int }
	// fussy reads only text, and is written as a number.
	fussy int
	// stamped speaks for itself, although it embeds a type that could.
	stamped struct {
		time.Time
		Gold int
	}
	stampedAny[T any] struct {
		time.Time
		Gold T
	}
	// halfStamped has methods for text, which lose to the embedded ones for JSON.
	halfStamped struct {
		time.Time
		Gold int
	}
	tiny struct{}
)

func (textOut) MarshalText() ([]byte, error)          { return nil, nil }
func (appendOut) AppendText(b []byte) ([]byte, error) { return b, nil }
func (*jsonOut) MarshalJSON() ([]byte, error)         { return []byte("{}"), nil }
func (*textIn) UnmarshalText([]byte) error            { return nil }
func (lostIn) UnmarshalJSON([]byte) error             { return nil }
func (*fussy) UnmarshalJSON(text []byte) error        { return errorOf(strconv.Unquote(string(text))) }
func (s stamped) MarshalJSON() ([]byte, error)        { return json.Marshal([]any{s.Time, s.Gold}) }
func (s *stamped) UnmarshalJSON(b []byte) error       { return json.Unmarshal(b, &[]any{&s.Time, &s.Gold}) }
func (s stampedAny[T]) MarshalJSON() ([]byte, error)  { return json.Marshal([]any{s.Time, s.Gold}) }
func (s *stampedAny[T]) UnmarshalJSON(b []byte) error {
	return json.Unmarshal(b, &[]any{&s.Time, &s.Gold})
}
func (halfStamped) MarshalText() ([]byte, error) { return nil, nil }
func (*halfStamped) UnmarshalText([]byte) error  { return nil }
func (*tiny) MarshalJSON() ([]byte, error)       { return nil, nil }
func (*tiny) UnmarshalJSON([]byte) error         { return nil }

func expectRefused[T any](t *testing.T, s *madang.Scene, words string) {
	t.Helper()
	expectPanic(t, words, func() { madang.Register[T](s, reflect.TypeFor[T]().String()) })
}

func TestRegisterRefusesMethodsThatLoseData(t *testing.T) {
	_, s := startGame(t)
	type Purse struct {
		time.Time
		Gold int
	}
	type Wrapped struct{ Purse }
	type Coins struct{ Gold int }
	expectRefused[Purse](t, s, "would leave out Gold")
	expectRefused[Wrapped](t, s, "would leave out Gold")
	expectRefused[halfStamped](t, s, "would leave out Gold")
	expectRefused[struct{ Bags map[string][]*Wrapped }](t, s, "would leave out Gold")
	expectRefused[map[Purse]int](t, s, "would leave out Gold")
	expectRefused[struct {
		netip.Addr `json:"address"`
		Port       int
	}](t, s, "would leave out Port")
	expectRefused[struct {
		tiny
		Gold int
	}](t, s, "would leave out Gold")
	expectRefused[struct{ *big.Int }](t, s, "nil in a load")
	expectRefused[struct{ Field textOut }](t, s, "MarshalText but no UnmarshalText")
	expectRefused[struct{ Keys map[appendOut]int }](t, s, "AppendText but no UnmarshalText")
	expectRefused[jsonOut](t, s, "MarshalJSON but no UnmarshalJSON")
	expectRefused[[]textIn](t, s, "UnmarshalText but no MarshalText")
	expectRefused[lostIn](t, s, "needs a pointer receiver")
	expectRefused[struct {
		*Coins
		Gold int
	}](t, s, "two fields named Gold")
	expectRefused[struct {
		Inner Coins `json:",embed"` //nolint:staticcheck // an option of the engine's JSON package
		Gold  int
	}](t, s, "two fields named Gold")
}

func expectComesBack[T any](t *testing.T, s *madang.Scene, dir folder, value T) {
	t.Helper()
	name := fmt.Sprintf("%T", value)
	madang.Register[T](s, name)
	s.New(name).Add(new(value))
	check(s.Save(dir.path("game.json")))
	check(s.Load("game.json"))
	if got, _ := madang.Get[*T](saveFind(s, name)); !reflect.DeepEqual(*got, value) {
		t.Errorf("%#v came back as %#v", value, *got)
	}
}

func TestComponentsComeBackWhole(t *testing.T) {
	_, s, dir := saveStart(t)
	type moment struct{ time.Time }
	type bag map[string]int
	type mixed struct {
		HP, Hp   int
		Seen     map[netip.Addr]time.Time
		Big      *big.Int
		Quoted   int64 `json:"quoted,string"`
		Occasion moment
	}
	noon := time.Date(2020, 1, 2, 12, 0, 0, 0, time.UTC)
	expectComesBack(t, s, dir, stamped{noon, 77})
	expectComesBack(t, s, dir, stampedAny[int]{noon, 77})
	expectComesBack(t, s, dir, moment{noon})
	expectComesBack(t, s, dir, bag{})
	expectComesBack(t, s, dir, mixed{1, 2, map[netip.Addr]time.Time{netip.IPv6Loopback(): noon}, big.NewInt(5), 1 << 60, moment{noon}})

	type stubborn struct {
		Post madang.GameObject
		Mood fussy
	}
	madang.Register[stubborn](s, "Stubborn")
	s.New("mule").Add(&stubborn{Post: s.Sun().Object()})
	expectError(t, s.Save(dir.path("game.json")), `"mule": Stubborn/Mood: what it writes could not be loaded`)
}
