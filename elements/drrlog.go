package elements

import (
	"strings"

	"nsstar/kernel"
)

func (d *DRR) logArrival(p *Packet, c *Class) {
	net := d.server.Net
	net.Logf("Packet arrived at %v, flow_id %v, belonging to class %v packet_id %v, deficit %v, deficit counters: %s",
		net.Stamp(), p.Flow, c.ID, p.ID, deficitOf(c), d.byClass(deficitOf))
}

func (d *DRR) logVisit() {
	waiting := func(c *Class) kernel.Num { return kernel.Int(c.Waiting) }
	d.server.Net.Logf("Flow queue length: %s,  deficit counters: %s", d.byClass(waiting), d.byClass(deficitOf))
}

func (d *DRR) logSelection(j *Job) {
	d.server.Net.Logf("Selected packet %v from flow %v belonging to class %v, deficit %v",
		j.Packet.ID, j.Packet.Flow, j.Class.ID, deficitOf(j.Class))
}

func deficitOf(c *Class) kernel.Num { return kernel.Float(c.Deficit) }

// byClass writes a number for each class that has a weight, as a Python dict.
func (d *DRR) byClass(number func(c *Class) kernel.Num) string {
	s := d.server
	var entries []string
	for _, class := range s.Weights.Classes() {
		entries = append(entries, s.Quote(class)+": "+number(s.Class(class)).String())
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
