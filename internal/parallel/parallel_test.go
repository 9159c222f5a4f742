package parallel_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/madang-engine/madang/internal/parallel"
)

func TestCrewCoversEachIndexOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var crew parallel.Crew
	for _, cores := range []int{1, 5, 2} {
		runtime.GOMAXPROCS(cores)
		size := crew.Muster()
		for count := range 300 {
			visits := make([]int, count)
			crew.Run(count, 7, func(worker, from, to int) {
				if worker >= size || from%7 != 0 || to-from > 7 {
					t.Errorf("worker %d of %d got %d to %d", worker, size, from, to)
				}
				if count%100 == 99 { // long enough for the caller to block
					time.Sleep(time.Duration(worker+1) * 200 * time.Microsecond)
				}
				for i := from; i < to; i++ {
					visits[i]++
				}
			})
			for i, n := range visits {
				if n != 1 {
					t.Fatalf("on %d cores, index %d of %d was visited %d times", cores, i, count, n)
				}
			}
		}
	}
}

func TestCrewBringsAPanicBack(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	var crew parallel.Crew
	crew.Muster()
	defer func() {
		if cause, _ := recover().(string); !strings.Contains(cause, "the last block") {
			t.Errorf("recovered %q", cause)
		}
	}()
	crew.Run(100, 1, func(_, from, _ int) {
		if from == 99 {
			panic("the last block")
		}
	})
}

func TestALoopThatIsStartedCoversEachIndexOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var visits []int
	inner := parallel.NewLoop(3, func(from, to int) {
		for i := from; i < to; i++ {
			visits[i]++
		}
	})
	outer := parallel.NewLoop(1, func(int, int) { inner.RunAside(len(visits)) })
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		for count := range 100 {
			visits = make([]int, count)
			inner.Start(count)
			runtime.Gosched()
			inner.Finish()
			outer.Start(1)
			outer.Finish()
			if i := slices.IndexFunc(visits, func(n int) bool { return n != 2 }); i >= 0 {
				t.Fatalf("on %d cores, index %d of %d was visited %d times in two runs", cores, i, count, visits[i])
			}
		}
	}
}
