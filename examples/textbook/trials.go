package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
)

// trials is what has been simulated, beside what has been published.
type trials struct {
	rows  []row
	plots []plot
}

type row struct {
	name, source         string
	published, simulated float64
	tolerance            float64 // as a share
}

func (t *trials) note(name, source string, published, simulated, tolerance float64) {
	t.rows = append(t.rows, row{name, source, published, simulated, tolerance})
}

func (t *trials) table() string {
	text := "| Case | Source | Published | Simulated |\n|---|---|--:|--:|\n"
	for _, r := range t.rows {
		decimals := max(0, 2-int(math.Floor(math.Log10(r.published))))
		text += fmt.Sprintf("| %s | %s | %.*f | %.*f |\n", r.name, r.source, decimals, r.published, decimals, r.simulated)
	}
	return text
}

func runTrials() *trials {
	t := &trials{}
	t.towYacht()
	t.towRunabout()
	t.towSunken()
	t.rock()
	t.sail()
	return t
}

func (t *trials) towYacht() {
	const length, mass, wetArea = 10, 9154, 24.8 // by integrating its lines
	p := plot{file: "resistance.svg", title: "A 10 m yacht's hull", x: "Froude number", y: "Resistance, kN", source: "Delft series"}
	resistance := func(froude float64) float64 {
		yacht := newTank(c.Water{}, carriage, ballast(mass, vec{}, 1.1, 2.5)).loft(1, canoe(length, 3.155, 0.767))
		return yacht.tow(froude*math.Sqrt(g*length), 15).X() / 1000
	}
	for step := 4.0; step <= 20; step++ {
		p.simulated = append(p.simulated, point{step / 40, resistance(step / 40)})
	}
	for _, measured := range delft {
		speed := measured.x * math.Sqrt(g*length)
		total := (measured.y/1000*mass*g + 500*speed*speed*wetArea*ittc(speed, 0.7*length)) / 1000
		p.published = append(p.published, point{measured.x, total})
		if measured.x == 0.2 || measured.x == 0.45 {
			name := fmt.Sprintf("10 m yacht at Froude %g: resistance, kN", measured.x)
			t.note(name, "Delft series, with ITTC friction", total, resistance(measured.x), 0.25)
		}
	}
	t.plots = append(t.plots, p)
}

func (t *trials) towRunabout() {
	p := plot{file: "planing.svg", title: "A runabout of 1,800 kg", x: "Speed, m/s", y: "Trim, degrees", source: "Savitsky's method"}
	for speed := 2.0; speed <= 20; speed++ {
		boat := runabout()
		drag := boat.tow(speed, 30).X()
		_, trim := angles(boat.after(0))
		p.simulated = append(p.simulated, point{speed, mgl64.RadToDeg(trim)})
		if speed < 6 {
			continue
		}
		wantTrim, wantDrag := savitsky(speed)
		p.published = append(p.published, point{speed, wantTrim})
		if speed == 8 || speed == 15 {
			t.note(fmt.Sprintf("Runabout at %g m/s: trim, °", speed), "Savitsky", wantTrim, mgl64.RadToDeg(trim), 0.25)
			t.note("its drag, N", "Savitsky", wantDrag, drag, 0.25)
		}
	}
	t.plots = append(t.plots, p)
}

func (t *trials) towSunken() {
	const chord, aspect, speed, attack = 0.3, 6.0, 8, 5 * math.Pi / 180
	held := c.Body{Locks: c.LockTurning | c.LockY}
	place := c.Transform{Position: vec{0, -50, 0}, Rotation: mgl64.QuatRotate(attack, vec{0, 1, 0})}
	force := newTank(c.Water{}, held, place, ballast(5000, vec{}, 1, 1)).fin(vec{}, chord, aspect*chord).tow(speed, 6)
	lift := 2 * math.Pi * aspect / (2 + math.Hypot(aspect, 2)) * attack
	t.note("NACA 0012 of aspect 6, at 5°: lift coefficient", "Helmbold", lift, force.Z()/(500*speed*speed*aspect*chord*chord), 0.2)
	t.note("its lift over drag", "Prandtl, with Cd₀ = 0.01", lift/(0.01+lift*lift/(0.9*math.Pi*aspect)), force.Z()/force.X(), 0.3)

	ball := newTank(c.Water{}, solid(c.Sphere(0.025), 2500, c.At(0, -50, 0))...).after(5)
	t.note("50 mm glass ball: sinking speed, m/s", "Cd = 0.47", math.Sqrt(2*g*0.05*2/3*1.5/0.47), -ball.Velocity().Linear.Y(), 0.15)
}

// rock holds hulls to Capytaine 2.3.1, a panel method.
func (t *trials) rock() {
	const source, natural = "Capytaine", 8.822
	heave := func(b physics.Body) float64 { return b.Position().Y() }
	heel := func(b physics.Body) float64 {
		angle, _ := angles(b)
		return angle
	}
	swell := func(amplitude, length, heading float64) c.Water {
		return c.Water{Waves: [c.MaxWaves]c.Wave{{Amplitude: amplitude, Length: length, Heading: heading}}}
	}

	sphere := newTank(c.Water{}, c.At(0, 1, 0), c.Sphere(5), c.Buoyant{}, ballast(261.8e3, vec{0, -2, 0}, 2.54, 2.54))
	period, ratio := sphere.decay(heave)
	t.note("10 m sphere, half under: heave period, s", source, 4.379, period, 0.08)
	t.note("its damping ratio", source, 0.0823, ratio, 0.4)
	for _, head := range [...]point{{100, 0.304}, {150, 0.629}} {
		ship := wigley(swell(0.1, head.x, math.Pi))
		ship.after(40)
		name := fmt.Sprintf("100 m Wigley hull, %g m head sea: heave over amplitude", head.x)
		t.note(name, source, head.y, ship.amplitude(20, heave)/0.1, 0.25)
	}
	period, _ = wigley(c.Water{}, c.Transform{Rotation: mgl64.QuatRotate(0.14, vec{1, 0, 0})}).decay(heel)
	t.note("its roll period, s", source, natural, period, 0.1)

	p := plot{
		file: "roll.svg", title: "A 100 m Wigley hull in a beam sea", x: "Wave period, s", y: "Roll over wave slope",
		source: "An oscillator of Capytaine's period, damped 3%",
	}
	for period := 5.0; period <= 14; period += 0.5 {
		length := g * period * period / (2 * math.Pi)
		ship := wigley(swell(length/500, length, math.Pi/2))
		ship.after(90)
		p.simulated = append(p.simulated, point{period, ship.amplitude(2*period, heel) / (2 * math.Pi / 500)})
		tuning := natural / period
		p.published = append(p.published, point{period, 1 / math.Hypot(1-tuning*tuning, 2*0.03*tuning)})
	}
	t.plots = append(t.plots, p)
}

func (t *trials) sail() {
	p := plot{
		file: "polar.svg", title: "A J/24 in 10 knots of wind", x: "Track, degrees off the wind", y: "Speed, knots",
		source: "ORC certificate", published: certificate,
	}
	var windward float64
	for _, heading := range [...]float64{32, 36, 42, 50, 60, 75, 90, 110, 130, 150} {
		var best point
		for _, attack := range [...]float64{13, 21, 70} {
			if run := sailAt(heading, attack); run.y > best.y {
				best = run
			}
		}
		p.simulated = append(p.simulated, best)
		windward = max(windward, best.y*math.Cos(mgl64.DegToRad(best.x)))
		if heading == 90 {
			t.note("J/24 in 10 kn of wind: speed on a beam reach, kn", p.source, 6.13, best.y, 0.15)
		}
	}
	t.note("its best speed to windward, kn", p.source, 4.08, windward, 0.2)
	t.plots = append(t.plots, p)
}

// sailAt returns the keelboat's track and speed, for a heading off the wind and an angle of attack, in degrees and knots.
func sailAt(heading, attack float64) point {
	const knot = 0.5144
	area := 34.8 // m² of main and genoa
	if heading > 100 {
		area = 51.4 // of main and spinnaker
	}
	sin, cos := math.Sincos(mgl64.DegToRad(heading))
	wind, boat := vec{-cos, 0, -sin}.Mul(10*knot), keelboat()
	boat.engine.Spawn(c.Wind{Velocity: wind})
	sail := boat.engine.Spawn(c.Parent{Entity: boat.entity}, c.At(0.2, 4, 0), c.Sail{Area: area})
	var velocity vec
	for range 100 {
		body := boat.after(0.25)
		velocity = body.Velocity().Linear
		apparent := body.Rotation().Inverse().Rotate(velocity.Sub(wind))
		sheet := mgl64.Clamp(math.Atan2(apparent.Z(), apparent.X())-mgl64.DegToRad(attack), mgl64.DegToRad(8), math.Pi/2)
		boat.engine.Set(sail, c.Transform{Position: vec{0.2, 4, 0}, Rotation: mgl64.QuatRotate(math.Pi/2-sheet, vec{0, 1, 0})})
	}
	return point{heading - mgl64.RadToDeg(math.Atan2(velocity.Z(), velocity.X())), velocity.Len() / knot}
}
