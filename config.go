package madang

import (
	"cmp"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/lod"
)

// Config says how a game starts. The zero value opens a window of 1280×720 with vsync.
type Config struct {
	Title         string
	Width, Height int // in points; on a dense display there are more pixels
	Fullscreen    bool
	NoVSync       bool
	MaxFPS        int  // 0 for no cap
	ShowFPS       bool // in the title

	// Assets is where files load from, such as an embed.FS. If it is nil, paths are the system's.
	Assets fs.FS
	// Cache is the folder that keeps model files' levels of detail between runs, or "off". By default
	// it is $MADANG_CACHE, or else "madang" in the user's cache folder.
	Cache string
	// Settings is the folder under which SaveSettings writes. By default it is the user's config folder,
	// but a headless game or a test keeps its settings in memory.
	Settings string
	// RawColor turns sRGB off: textures are read, and shaders' results shown, as they are.
	RawColor bool
	// Quality is the preset that scenes start with; by default $MADANG_QUALITY, or else one that suits the device.
	Quality Quality

	// Headless draws with no window and no sound device.
	Headless bool
	// Backend is "vulkan", "d3d11" or "d3d12"; by default $MADANG_BACKEND, or else the system's own.
	Backend string
	// GPU is part of a name in gfx.Device.GPUs, or its number from 1; by default $MADANG_GPU, or else the
	// fastest that opens.
	GPU string
	// Debug turns on the driver's validation and the debug log, as MADANG_DEBUG=1 does.
	Debug bool
	// Logger gets validation messages as errors, failed reloads as warnings and skipped objects as
	// debug messages. By default they go to standard error.
	Logger *slog.Logger
}

func (c Config) withDefaults() (Config, error) {
	c.Title, c.Width, c.Height = c.title(), cmp.Or(c.Width, 1280), cmp.Or(c.Height, 720)
	if min(c.Width, c.Height) < 0 || max(c.Width, c.Height) > gfx.MaxTextureSize {
		return c, fmt.Errorf("the size is %d×%d; each side must be from 1 to %d", c.Width, c.Height, gfx.MaxTextureSize)
	}
	if c.Quality > HighQuality {
		return c, fmt.Errorf("there is no %v; there are AutoQuality, LowQuality, MediumQuality and HighQuality", c.Quality)
	}
	if name := os.Getenv("MADANG_QUALITY"); c.Quality == AutoQuality && name != "" {
		if err := c.Quality.UnmarshalText([]byte(name)); err != nil {
			return c, fmt.Errorf("MADANG_QUALITY: %w", err)
		}
	}
	c.Debug = c.Debug || os.Getenv("MADANG_DEBUG") == "1"
	if c.Logger == nil {
		level := slog.LevelInfo
		if c.Debug {
			level = slog.LevelDebug
		}
		c.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	}
	return c, nil
}

func (c Config) title() string { return cmp.Or(c.Title, "Madang") }

// levelCache returns nil if there is to be none, or the user has no folder for it.
func (c Config) levelCache() *lod.Cache {
	folder := cmp.Or(c.Cache, os.Getenv("MADANG_CACHE"))
	if user, err := os.UserCacheDir(); folder == "" && err == nil {
		folder = filepath.Join(user, "madang")
	}
	if folder == "" || folder == "off" {
		return nil
	}
	return lod.NewCache(filepath.Join(folder, "levels"), c.Logger)
}
