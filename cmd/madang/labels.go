package main

import (
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var labelStyle = ui.Style{Color: vmath.Hex(0x0c1626).WithAlpha(0.75), Radius: 8}

// drawLabel writes on a panel at the left of a row, which is as wide as the text needs.
func drawLabel(c *ui.Canvas, row ui.Rect, style ui.TextStyle, text string) {
	style.Align = ui.Center
	row.Width = c.Measure(0, style, text).X + 28
	c.Panel(row, labelStyle)
	c.Text(row, style, text)
}

// drawKeys writes a line of help along the bottom of the screen.
func drawKeys(c *ui.Canvas, help string) {
	strip := c.Screen().Place(ui.Bottom, c.Screen().Width, 32)
	c.Fill(strip, labelStyle.Color)
	c.Text(strip, ui.TextStyle{Size: 15, Align: ui.Center}, help)
}
