package gfx

import (
	"github.com/madang-engine/madang/internal/driver/d3d11"
	"github.com/madang-engine/madang/internal/driver/vulkan"
)

func backends() []backend { return []backend{{"d3d11", d3d11.Open}, {"vulkan", vulkan.Open}} }
