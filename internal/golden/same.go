// Package golden compares what a script prints with what it is expected to
// print, which is kept in a file NAME.golden beside the script.
//
// Two outputs are the same when they have the same lines, with the same words
// and the same numbers. Some functions differ from the C library's and
// numpy's in the last bits, so floats agree to a relative 1e-9. Two integers must be
// equal; 2 and 2.0 agree.
package golden

import (
	"math"
	"strconv"
	"strings"
)

const (
	relativeTolerance = 1e-9
	absoluteTolerance = 1e-12
)

// Same reports whether two outputs agree.
func Same(want, got string) bool {
	return firstDifference(lines(want), lines(got)) < 0
}

// firstDifference returns the index of the first line that differs, or -1.
func firstDifference(want, got []string) int {
	for i := range max(len(want), len(got)) {
		if i >= len(want) || i >= len(got) || !sameLine(want[i], got[i]) {
			return i
		}
	}
	return -1
}

// lines splits text at LF or CRLF, and ignores the byte-order mark that an
// editor may have put at the start of a golden file.
func lines(text string) []string {
	var all []string
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		all = append(all, strings.TrimRight(line, "\r\n"))
	}
	return all
}

func sameLine(want, got string) bool {
	if want == got {
		return true
	}
	for want != "" || got != "" {
		var wantWords, wantNumber, gotWords, gotNumber string
		wantWords, wantNumber, want = cutNumber(want)
		gotWords, gotNumber, got = cutNumber(got)
		if wantWords != gotWords || !sameNumber(wantNumber, gotNumber) {
			return false
		}
	}
	return true
}

// cutNumber splits s around its first unsigned number, such as 12, 1.5 or 2e-07.
func cutNumber(s string) (before, number, after string) {
	start := strings.IndexAny(s, "0123456789")
	if start < 0 {
		return s, "", ""
	}
	end := skipDigits(s, start)
	if strings.HasPrefix(s[end:], ".") {
		end = skipDigits(s, end+1)
	}
	if strings.HasPrefix(s[end:], "e") {
		digits := end + 1
		if strings.HasPrefix(s[digits:], "+") || strings.HasPrefix(s[digits:], "-") {
			digits++
		}
		if last := skipDigits(s, digits); last > digits {
			end = last
		}
	}
	return s[:start], s[start:end], s[end:]
}

func skipDigits(s string, i int) int {
	for i < len(s) && '0' <= s[i] && s[i] <= '9' {
		i++
	}
	return i
}

func sameNumber(want, got string) bool {
	if want == got {
		return true
	}
	if skipDigits(want, 0) == len(want) && skipDigits(got, 0) == len(got) {
		return false
	}
	a, errA := strconv.ParseFloat(want, 64)
	b, errB := strconv.ParseFloat(got, 64)
	if errA != nil || errB != nil {
		return false
	}
	return math.Abs(a-b) <= max(relativeTolerance*max(a, b), absoluteTolerance)
}
