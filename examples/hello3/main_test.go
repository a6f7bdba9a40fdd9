package main

// The ball falls 3.5 m, so it first lands at the root of 2 × 9.81 × 3.5, and each bounce keeps 0.6 of that.
func Example() {
	main()
	// Output:
	// thud at 8.3 m/s
	// thud at 5.0 m/s
	// thud at 3.0 m/s
}
