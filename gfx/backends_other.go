//go:build !windows

package gfx

import "github.com/madang-engine/madang/internal/driver/vulkan"

func backends() []backend { return []backend{{"vulkan", vulkan.Open}} }
