// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import "strings"

// DidYouMean returns " (did you mean X?)" for the candidate that name is most
// likely a slip for, or "" if none is near.
func DidYouMean(name string, candidates []string) string {
	const longest = 100
	if len(name) > longest {
		return ""
	}
	folded := fold(name)
	best, bestDistance := "", (len(folded)+1)/3+1
	for _, candidate := range candidates {
		if candidate == name || strings.HasPrefix(candidate, "__") != strings.HasPrefix(name, "__") {
			continue
		}
		if d := distance(folded, fold(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return offer(best)
}

// DidYouLookFor is [DidYouMean] for a name that the user may only have guessed
// at: if none is near, it offers the shortest candidate that contains it.
func DidYouLookFor(name string, candidates []string) string {
	const shortest = 3
	if hint := DidYouMean(name, candidates); hint != "" || len(fold(name)) < shortest {
		return hint
	}
	best := ""
	for _, candidate := range candidates {
		if strings.Contains(fold(candidate), fold(name)) && !strings.HasPrefix(candidate, "_") && (best == "" || len(candidate) < len(best)) {
			best = candidate
		}
	}
	return offer(best)
}

func offer(name string) string {
	if name == "" {
		return ""
	}
	return " (did you mean " + name + "?)"
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Distance counts the slips of typing that turn one name into another, letter
// case and underscores aside.
func Distance(a, b string) int { return distance(fold(a), fold(b)) }

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	before, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		before, previous, row = previous, row, before
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
