package jobs_test

import (
	"fmt"

	"github.com/clinker-physics/clinker/jobs"
)

func ExampleBarrier() {
	pool := jobs.NewPool(jobs.Config{})
	defer pool.Close()

	squares := make([]int, 100)
	barrier := pool.NewBarrier(jobs.Options{})
	filled := barrier.AddGroup(len(squares), 10, func(start, end int) {
		for i := start; i < end; i++ {
			squares[i] = i * i
		}
	})
	barrier.Add(func() { fmt.Println(squares[99]) }, filled)
	fmt.Println(barrier.Wait())
	// Output:
	// 9801
	// <nil>
}
