package gfx

import (
	"github.com/madang-engine/madang/internal/driver/d3d11"
	"github.com/madang-engine/madang/internal/driver/d3d12"
	"github.com/madang-engine/madang/internal/driver/vulkan"
)

func backends() []backend {
	return []backend{{"d3d11", d3d11.Open}, {"d3d12", d3d12.Open}, {"vulkan", vulkan.Open}}
}
