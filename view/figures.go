package view

import (
	"fmt"
	"math"
	"strconv"
)

// amount writes a mass or an energy, which keeps three figures however small it is.
func amount(unit string, number float64) string {
	if number == 0 || number >= 1 {
		return figures(unit, number)
	}
	return fmt.Sprintf("%#.3g  %s", number, unit)
}

// figures writes numbers for people, with the decimals that suit the largest.
func figures(unit string, numbers ...float64) string {
	largest, decimals := 0.0, 2
	for _, number := range numbers {
		largest = max(largest, math.Abs(number))
	}
	if largest > 1e-4 && largest < 0.1 {
		decimals = 4
	}
	var text []byte
	for _, number := range numbers {
		if math.Abs(number) < math.Pow10(-decimals)/2 {
			number = 0 // and not "-0.00"
		}
		text = append(strconv.AppendFloat(text, number, 'f', decimals, 64), ' ', ' ')
	}
	return string(text) + unit
}
