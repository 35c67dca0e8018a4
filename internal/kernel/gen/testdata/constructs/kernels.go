package kernel

//kernel:export Arithmetic
func arithmetic(_ *batch, r *rows, _ *Step, i lane) {
	const third = 1.0 / 3
	x, y, z := r.in[0][i], r.in[1][i], r.in[2][i]
	r.out[0][i] = x + y
	r.out[1][i] = x - y
	r.out[2][i] = x * y
	r.out[3][i] = x / y
	r.out[4][i] = -x
	r.out[5][i] = float32(x*y) + z
	r.out[6][i] = x - (y - z)
	r.out[7][i] = (2 - x) * third
	r.out[8][i] = x * x
	r.out[9][i] = 1e-40 // subnormal
	x += y
	x /= z
	x -= 1
	x *= y
	r.out[10][i] = x
}

//kernel:export Intrinsics
func intrinsics(_ *batch, r *rows, _ *Step, i lane) {
	x, y := r.in[0][i], r.in[1][i]
	r.out[0][i] = sqrt(x)
	r.out[1][i] = abs(x)
	r.out[2][i] = lesser(x, y)
	r.out[3][i] = greater(x, y)
}

func truth(condition bool) float32 {
	var x float32
	if condition {
		x = 1
	}
	return x
}

//kernel:export Comparisons
func comparisons(_ *batch, r *rows, _ *Step, i lane) {
	x, y, z := r.in[0][i], r.in[1][i], r.in[2][i]
	r.out[0][i] = truth(x < y)
	r.out[1][i] = truth(x <= y)
	r.out[2][i] = truth(x > y)
	r.out[3][i] = truth(x >= y)
	r.out[4][i] = truth(!(x < y))
	r.out[5][i] = truth(x < y && y < z)
	r.out[6][i] = truth(x < y || y < z)
	r.out[7][i] = truth(x == y)
}

//kernel:export Reports
func reports(r *rows, i lane) bool { return r.in[0][i] < r.in[1][i] }

// reportsAndWrites has a frame between its arguments and its result.
//
//kernel:export ReportsAndWrites
func reportsAndWrites(c *batch, r *rows, step *Step, i lane) bool {
	spills(c, r, step, i)
	return r.out[0][i] > 0 || c.b[i].mass < step.scale
}

//kernel:export TwoParameters
func twoParameters(step *Step, c *batch, i lane) {
	c.a[i].mass = c.b[i].history[4] - step.gravity.z
}

//kernel:export Masks
func masks(c *batch, r *rows, _ *Step, i lane) {
	x, y := r.in[0][i], r.in[1][i]
	v := vec{x, y, 1}
	if x < 0 {
		inner := x + y
		if y > 0 {
			inner = -inner
			v.z = 2
			r.out[0][i] = x
		} else {
			c.a[i].mass = y
		}
		r.out[1][i] = inner
	} else if difference := x - y; difference > 0 {
		v = v.scale(difference)
	} else {
		x = -1 // The other branches must still go by the old value.
		v.grow(3)
		c.b[i].velocity = v
	}
	r.out[2][i] = x
	c.a[i].position = v
}

func (v vec) add(w vec) vec       { return vec{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vec) scale(k float32) vec { return vec{float32(v.x * k), float32(v.y * k), float32(v.z * k)} }
func (v vec) dot(w vec) float32   { return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z) }
func (v *vec) grow(k float32)     { *v = v.scale(k) }

func (v vec) split() (direction vec, length float32) {
	length = sqrt(v.dot(v))
	if length > 1 {
		v = v.scale(1 / length) // The caller's copy stays as it is.
	}
	return v, length
}

func rejoin(direction vec, length float32) vec { return direction.scale(length) }

// pick returns early, which it may since the condition is known while compiling.
func pick(first bool, a, b float32) float32 {
	if !first {
		return b
	}
	return a
}

//kernel:export Calls
func calls(c *batch, r *rows, _ *Step, i lane) {
	v := c.a[i].position
	direction, length := v.split()
	_, again := direction.add(v).split()
	c.b[i].position = rejoin(v.split())
	c.b[i].velocity.grow(length)
	r.out[0][i] = pick(true, length, again)
	r.out[1][i] = pick(false, length, again)
	r.out[2][i] = v.x
}

//kernel:export Loops
func loops(c *batch, r *rows, _ *Step, i lane) {
	var sums [3]float32
	for j := range 3 {
		for k := range 5 {
			if c.a[i].history[k] > r.in[j][i] {
				sums[j] += c.a[i].history[k]
			}
		}
		for range 2 {
			sums[j] = float32(sums[j]*0.5) + r.in[j][i]
		}
		r.out[j][i] = sums[j]
	}
}

type segment struct {
	vec
	ends [2]vec
}

//kernel:export Structs
func structs(c *batch, r *rows, _ *Step, i lane) {
	s := segment{ends: [2]vec{c.a[i].position, {z: r.in[0][i], x: 1}}}
	s.y = r.in[1][i]
	original := s
	end := &s.ends[1]
	end.y = 5
	s.ends[0], s.ends[1] = s.ends[1], s.ends[0]
	c.a[i].position = s.ends[0]
	c.a[i].velocity = s.ends[1]
	c.b[i].position = original.ends[1]
	c.b[i].velocity = original.vec
}

//kernel:export GathersAndScatters
func gathersAndScatters(c *batch, r *rows, step *Step, i lane) {
	a, b := c.a[i], c.b[i]
	a.velocity = a.velocity.add(step.gravity.scale(step.scale))
	a.position = a.position.add(a.velocity)
	b.history[3] = a.velocity.y // The rest of its row must survive.
	a.mass, b.mass = b.mass, a.mass
	r.out[0][i] = b.history[4]
	r.out[1][i] = step.scale
}

// overwrites uses values after the memory that they came from has changed.
//
//kernel:export Overwrites
func overwrites(_ *batch, r *rows, _ *Step, i lane) {
	old := r.in[0][i]
	r.in[0][i] = r.in[1][i]
	r.in[1][i] = old
	r.out[0][i] = old - r.in[0][i]
	first := r.out[0][i]
	r.out[0][i] = 7
	r.out[1][i] = first + r.out[0][i]
}

// spills keeps more values alive than there are registers, and none of them has a home in the rows.
//
//kernel:export Spills
func spills(c *batch, r *rows, step *Step, i lane) {
	var live [many]float32
	sum := c.a[i].mass
	for j := range many {
		live[j] = r.in[j][i]
		r.in[j][i] = sum
		live[j] = lesser(greater(live[j], -9), 9) + step.scale
		sum += live[j]
	}
	for range 2 {
		for j := range many {
			if live[j] > sum {
				live[j] -= sum
			}
			sum = live[j] - float32(sum*0.5)
		}
	}
	for j := range many {
		r.out[j][i] = live[j] / sum
	}
	c.a[i].mass = sum
}
