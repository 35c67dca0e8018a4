package main

func Example() {
	main()
	// Output: 100 rooms with the same inputs, 1 outcome
}
