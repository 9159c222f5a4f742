package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// size is a flag of the form 1280x720.
type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	var widthErr, heightErr error
	s.width, widthErr = strconv.Atoi(width)
	s.height, heightErr = strconv.Atoi(height)
	if widthErr != nil || heightErr != nil || min(s.width, s.height) < 1 || max(s.width, s.height) > gfx.MaxTextureSize {
		return fmt.Errorf("%q must be WIDTHxHEIGHT, each from 1 to %d", text, gfx.MaxTextureSize)
	}
	return nil
}

// hexColor is a flag of the form ff8000, with or without a # before it.
type hexColor vmath.Color

func (c *hexColor) UnmarshalText(text []byte) error {
	digits := strings.TrimPrefix(string(text), "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return fmt.Errorf("%q must be RRGGBB, six hexadecimal digits", text)
	}
	*c = hexColor(vmath.Hex(uint32(rgb)))
	return nil
}
