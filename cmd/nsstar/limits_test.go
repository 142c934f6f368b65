package main

import (
	"testing"
	"time"
)

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{
		"500M": 500 << 20, "500mb": 500 << 20, "1.5GiB": 3 << 29, "2 G": 2 << 30, "2048k": 2 << 20, "1048576": 1 << 20,
		"": 0, "500": 0, "-1G": 0, "nanG": 0, "1e30T": 0, "2X": 0, "2MG": 0,
	} {
		if got, err := parseSize(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("parseSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"90": 90 * time.Second, "0.5": time.Second / 2, "1h30m": 90 * time.Minute, "0": 0, "-1s": 0, "soon": 0} {
		if got, err := parseDuration(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("parseDuration(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}
