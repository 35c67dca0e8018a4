package main

import "github.com/go-gl/mathgl/mgl64"

// scene is a benchmark in the terms of the scene file, which every engine can read.
type scene struct {
	steps, skip int
	gravity     float64
	sleep       bool
	water       *water
	shapes      []sceneShape
	bodies      []sceneBody
	joints      []sceneJoint
	forces      []sceneForce
}

type vec = mgl64.Vec3

type water struct{ level, density float64 }

type sceneShape struct {
	kind      string
	size      vec
	points    []vec
	triangles [][3]int
}

// sizeCount is how many numbers give the size of each kind of primitive.
var sizeCount = map[string]int{"box": 3, "capsule": 2, "sphere": 1}

type sceneBody struct {
	dynamic               bool
	at, velocity, spin    vec
	friction, restitution float64
	parts                 []scenePart
}

type scenePart struct {
	shape   int
	offset  vec
	density float64
}

type sceneJoint struct {
	a, b int
	at   vec
}

type sceneForce struct {
	body  int
	force vec
}
