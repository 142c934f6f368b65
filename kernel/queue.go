package kernel

// queue holds the events of later instants: on the timeline if their place
// there is quickly found, and otherwise in the agenda.
type queue struct {
	next     float64 // the time of the first event; infinite when there is none
	agenda   agenda
	timeline timeline
}

func (q *queue) init() {
	q.agenda.init()
	q.timeline.init()
	q.next = q.agenda.next
}

func (q *queue) empty() bool { return q.timeline.empty() && q.agenda.empty() }

// push adds an event to the agenda.
func (q *queue) push(ev event) {
	if ev.at < q.next {
		q.next = ev.at
	}
	q.agenda.push(ev)
}

func (q *queue) agendaIsFirst() bool {
	first := q.timeline.head.next
	return q.agenda.next < first.at ||
		q.agenda.next == first.at && !q.agenda.empty() && (q.timeline.empty() || q.agenda.first().before(&first.event))
}

func (q *queue) first() *event {
	if q.agendaIsFirst() {
		return q.agenda.first()
	}
	return &q.timeline.head.next.event
}

func (q *queue) pop() (ev event) {
	if q.agendaIsFirst() {
		ev = q.agenda.pop()
	} else {
		ev = *q.timeline.pop()
	}
	q.findNext()
	return ev
}

func (q *queue) findNext() {
	next := q.timeline.head.next.at
	if q.agenda.next < next {
		next = q.agenda.next
	}
	q.next = next
}
