package main

func Example() {
	main()
	// Output:
	// entities received: 2
	// in step before the news: false
	// in step after rolling back: true
}
