package kernel

// queue holds the events of later instants: in a lane if their delay has one,
// and otherwise in the agenda.
type queue struct {
	next   float64 // the time of the first event; infinite when there is none
	lanes  lanes
	agenda agenda
}

func (q *queue) init() {
	q.agenda.init()
	q.next = q.agenda.next
}

func (q *queue) empty() bool { return q.lanes.count == 0 && q.agenda.empty() }

// pushAfter adds an event that is due delay from now.
func (q *queue) pushAfter(delay float64, ev event) {
	if ev.at < q.next {
		q.next = ev.at
	}
	if !q.lanes.add(ev, delay) {
		q.agenda.push(ev)
	}
}

func (q *queue) push(ev event) {
	q.agenda.push(ev)
	q.next = min(q.next, ev.at)
}

func (q *queue) laneIsFirst() bool {
	if q.agenda.next > q.next {
		return true
	}
	return q.lanes.count > 0 && q.lanes.next() == q.next &&
		(q.agenda.empty() || q.lanes.first().before(q.agenda.first()))
}

func (q *queue) first() *event {
	if q.laneIsFirst() {
		return q.lanes.first()
	}
	return q.agenda.first()
}

func (q *queue) pop() (ev event) {
	if q.laneIsFirst() {
		ev = q.lanes.pop()
	} else {
		ev = q.agenda.pop()
	}
	q.next = q.agenda.next
	if q.lanes.count > 0 && q.lanes.next() < q.next {
		q.next = q.lanes.next()
	}
	return ev
}
