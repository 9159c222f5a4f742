package d3d11

import (
	"testing"
	"time"

	"github.com/madang-engine/madang/internal/clock"
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

func TestTheNextGPUIsTriedWhenOneFails(t *testing.T) {
	adapters := dxgi.Adapters()
	defer dxgi.Free(adapters...)
	tried := 0
	d, err := openFirst([]*dxgi.Object{adapters[0], adapters[0], nil}, driver.Options{}, func(d *device, adapter *dxgi.Object) dxgi.Result {
		if tried++; tried == 1 {
			return dxgi.ResultUnsupported
		}
		return d.createOn(adapter)
	})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	if gpus := d.GPUs(); tried != 2 || gpus[0].Err == nil || gpus[1].Err != nil || gpus[2].Name != dxgi.WARPName {
		t.Errorf("tried %d of %v", tried, gpus)
	}
}

// A busy machine can only lower the count.
func TestALongWaitDoesNotSpin(t *testing.T) {
	d, err := Open(driver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	const waits, settled, length = 10, time.Millisecond, 5 * time.Millisecond
	polls := 0
	for range waits {
		var first time.Duration
		if err := d.(*device).await(func() bool {
			if first == 0 {
				first = clock.Now()
			}
			waited := clock.Now() - first
			if waited > settled {
				polls++
			}
			return waited > length
		}); err != nil {
			t.Fatal(err)
		}
	}
	if polls > waits*100 {
		t.Errorf("%d waits of %v polled %d times after their first %v", waits, length, polls, settled)
	}
}
