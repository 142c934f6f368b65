package libm_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"strings"
	"testing"

	"nsstar/kernel/libm"
)

// The arguments are those of testdata/glibc.py.
func TestResultsHaveTheBitsOfGlibc(t *testing.T) {
	data, err := os.ReadFile("testdata/glibc.txt")
	if err != nil {
		t.Fatal(err)
	}
	var i uint64
	spread := func(step uint64) float64 { return float64(i*step>>11) / (1 << 53) }
	functions := unary()
	functions["pow"] = func(x float64) float64 { return libm.Pow(x, 8*spread(0x6A09E667F3BCC909)-4) }
	functions["square"] = func(x float64) float64 { return libm.Pow(x, 2) }
	for line := range strings.Lines(string(data)) {
		var name string
		var low, high float64
		var want uint32
		if _, err := fmt.Sscan(line, &name, &low, &high, &want); err != nil {
			t.Fatal(err)
		}
		var results []byte
		function := functions[name]
		for i = 1; i <= 200_000; i++ {
			y := function(low + float64((high-low)*spread(0x9E3779B97F4A7C15)))
			results = binary.LittleEndian.AppendUint64(results, math.Float64bits(y))
		}
		if got := crc32.ChecksumIEEE(results); got != want {
			t.Errorf("the results of %s from %v to %v have checksum %d, want %d", name, low, high, got, want)
		}
	}
}
