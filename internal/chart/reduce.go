package chart

import "math"

// columnWidth is the finest horizontal detail that is kept: a pixel at 144 dpi.
const columnWidth = 0.5

func columnOf(x float64) float64 { return math.Floor(x / columnWidth) }

// A thinner shortens a path without changing its picture. Of consecutive points
// in one column it keeps the first, the lowest, the highest and the last, so no
// spike is lost (Jugel et al.'s M4).
type thinner struct {
	kept            []point
	column          float64
	low, high, last point
	lowFirst, open  bool
}

func (t *thinner) add(p point) {
	switch column := columnOf(p.x); {
	case !t.open || column != t.column:
		t.flush()
		t.keep(p)
		t.column, t.low, t.high, t.open = column, p, p, true
	case p.y < t.low.y:
		t.low, t.lowFirst = p, false
	case p.y > t.high.y:
		t.high, t.lowFirst = p, true
	}
	t.last = p
}

func (t *thinner) flush() {
	if !t.open {
		return
	}
	if t.lowFirst {
		t.keep(t.low)
		t.keep(t.high)
	} else {
		t.keep(t.high)
		t.keep(t.low)
	}
	t.keep(t.last)
	t.open = false
}

// keep appends a point, unless it repeats the last or only prolongs a level stretch.
func (t *thinner) keep(p point) {
	n := len(t.kept)
	if n > 0 && t.kept[n-1] == p {
		return
	}
	if n > 1 {
		if a, b := t.kept[n-2], t.kept[n-1]; a.y == p.y && b.y == p.y && a.x < b.x && b.x < p.x {
			t.kept[n-1] = p
			return
		}
	}
	t.kept = append(t.kept, p)
}

// take returns the path so far and starts another.
func (t *thinner) take() []point {
	t.flush()
	path := t.kept
	t.kept = nil
	return path
}

// A tracer turns a stream of points into thinned paths, broken where a point
// is missing or the line leaves the frame.
type tracer struct {
	frame    box
	paths    [][]point
	current  thinner
	previous point
	started  bool
}

func (t *tracer) add(q point) {
	p, started := t.previous, t.started
	t.previous, t.started = q, q.valid()
	if !started || !t.started {
		t.cut()
		return
	}
	from, to, inside := t.frame.clipSegment(p, q)
	if !inside {
		return
	}
	if !t.current.open {
		t.current.add(from)
	}
	t.current.add(to)
	if to != q {
		t.cut()
	}
}

func (t *tracer) cut() {
	if path := t.current.take(); len(path) > 1 {
		t.paths = append(t.paths, path)
	}
}

// mergeThin joins boxes narrower than a column that overlap within one, as a
// million bars or vertical lines do.
func mergeThin(boxes []box) []box {
	merged := boxes[:0]
	latest := map[float64]int{} // by column
	for _, b := range boxes {
		if b.width() < columnWidth {
			column := columnOf(b.left)
			if i, ok := latest[column]; ok && b.bottom <= merged[i].top && merged[i].bottom <= b.top {
				merged[i] = merged[i].union(b)
				continue
			}
			latest[column] = len(merged)
		}
		merged = append(merged, b)
	}
	return merged
}
