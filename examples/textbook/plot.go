package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type point struct{ x, y float64 }

// plot is a simulated line over published dots.
type plot struct {
	file, title, x, y, source string
	simulated, published      []point
}

// scale returns a round step, and the multiples of it that hold a range.
func scale(low, high float64) (step, first, last float64) {
	step = math.Pow(10, math.Floor(math.Log10(high-low))-1)
	for _, times := range [...]float64{2, 2.5, 2, 2} {
		if (high-low)/step > 8 {
			step *= times
		}
	}
	return step, step * math.Floor(low/step+1e-9), step * math.Ceil(high/step-1e-9)
}

func (p *plot) svg() string {
	const left, right, top, bottom = 55, 405, 65, 255
	all := slices.Concat(p.simulated, p.published)
	low, high := all[0], all[0]
	for _, at := range all {
		low.x = min(low.x, at.x)
		high = point{max(high.x, at.x), max(high.y, at.y)}
	}
	stepX, firstX, lastX := scale(low.x, high.x)
	stepY, _, lastY := scale(0, high.y)
	across := func(x float64) float64 { return left + (right-left)*(x-firstX)/(lastX-firstX) }
	down := func(y float64) float64 { return bottom - (bottom-top)*y/lastY }

	lines := []string{`<svg xmlns="http://www.w3.org/2000/svg" width="420" height="300" font-family="sans-serif" font-size="12" text-anchor="middle">`}
	draw := func(format string, values ...any) { lines = append(lines, fmt.Sprintf(format, values...)) }
	draw(`<rect width="420" height="300" fill="white"/>`)
	draw(`<text x="230" y="18" font-weight="bold">%s</text>`, p.title)
	draw(`<text x="230" y="35" fill="#1565c0">— Clinker</text><text x="230" y="51" fill="#c62828">● %s</text>`, p.source)
	draw(`<text x="230" y="290">%s</text><text transform="translate(16 160) rotate(-90)">%s</text>`, p.x, p.y)
	for x := firstX; x < lastX+stepX/2; x += stepX {
		draw(`<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0f" y="271">%.4g</text>`, across(x), top, bottom, across(x), x)
	}
	for y := 0.0; y < lastY+stepY/2; y += stepY {
		draw(`<path d="M%d %.0fH%d" stroke="#ddd"/><text x="40" y="%.0f">%.4g</text>`, left, down(y), right, down(y)+4, y)
	}
	var line []string
	for _, at := range p.simulated {
		line = append(line, fmt.Sprintf("%.0f,%.0f", across(at.x), down(at.y)))
	}
	draw(`<polyline points="%s" fill="none" stroke="#1565c0" stroke-width="2"/>`, strings.Join(line, " "))
	for _, at := range p.published {
		draw(`<circle cx="%.0f" cy="%.0f" r="3" fill="#c62828"/>`, across(at.x), down(at.y))
	}
	return strings.Join(lines, "\n") + "\n</svg>\n"
}
