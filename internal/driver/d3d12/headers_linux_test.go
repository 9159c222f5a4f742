package d3d12_test

import (
	"testing"

	"github.com/madang-engine/madang/internal/driver/dxgi/headertest"
)

func TestDeclarationsMatchHeaders(t *testing.T) { headertest.Check(t) }
