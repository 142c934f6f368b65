package elements

import (
	"nsstar/kernel"
	"nsstar/kernel/libm"
)

// REDPort is a port with random early detection. It keeps a moving average of
// its occupancy, in the unit of its limit, and updates that on each
// arrival. Between the thresholds the chance of a drop rises in a straight line
// to MaxProbability; from MaxThreshold on, every packet is dropped.
type REDPort struct {
	Port
	MinThreshold, MaxThreshold, MaxProbability kernel.Num
	// WeightFactor gives each sample the weight 2^-WeightFactor in the average.
	WeightFactor kernel.Num
	Average      kernel.Num
	// IdleDecay lets the average fall while the port is empty. In ns.py it keeps
	// what the last arrival left, however long ago that was.
	IdleDecay bool

	factor, weight float64 // weight is 2^-factor
	foundEmpty     float64 // when an arrival last found the buffer empty
	occupied       float64 // the seconds for which it held packets before that
}

// NewREDPort returns a port with an unlimited buffer and a weight factor of 9.
func NewREDPort(net *Network, rate, minThreshold, maxThreshold, maxProbability float64) *REDPort {
	r := &REDPort{
		MinThreshold: kernel.Float(minThreshold), MaxThreshold: kernel.Float(maxThreshold),
		MaxProbability: kernel.Float(maxProbability), WeightFactor: kernel.Int(9), Average: kernel.Int(0), weight: 1,
		IdleDecay: true,
	}
	r.init(net, r, "REDPort", rate)
	return r
}

// Put queues the packet, or drops it.
func (r *REDPort) Put(p *Packet) {
	r.sample()
	// A packet that does not fit is an overflow, and uses no random number.
	if !r.fits(p) || !r.dropsEarly() {
		r.Port.Put(p)
		return
	}
	r.arrive(p)
	if r.Debug {
		r.Net.Logf("RED dropped packet %v: average %v", p.ID, r.Average)
	}
	r.refuse(p, EarlyDrop)
}

func (r *REDPort) sample() {
	occupancy := kernel.Int(r.Backlog())
	if r.LimitBytes {
		occupancy = r.Bytes
	}
	if r.factor != r.WeightFactor.Float {
		r.factor, r.weight = r.WeightFactor.Float, libm.Pow(2, -r.WeightFactor.Float)
	}
	if r.IdleDecay && r.Backlog() == 0 {
		r.decay()
	}
	r.Average = kernel.Num{
		Float: float64((1-r.weight)*r.Average.Float) + float64(r.weight*occupancy.Float),
		Int:   r.WeightFactor == kernel.Int(0) && r.Average.Int && occupancy.Int,
	}
}

// decay takes a sample of zero for each packet that could have left since the
// buffer fell empty (Floyd and Jacobson 1993, figure 2). The time of a packet is
// the mean so far, which also holds where the element after sets the pace.
func (r *REDPort) decay() {
	emptied := max(r.foundEmpty, r.LastLeft)
	r.occupied += emptied - r.foundEmpty
	r.foundEmpty = r.Net.Now()
	if idle := r.foundEmpty - emptied; idle > 0 && r.Removed > 0 {
		r.Average = kernel.Float(r.Average.Float * libm.Pow(1-r.weight, idle/r.occupied*float64(r.Removed)))
	}
}

func (r *REDPort) dropsEarly() bool {
	average, low, high := r.Average.Float, r.MinThreshold.Float, r.MaxThreshold.Float
	if low < average && average < high {
		return r.Net.uniform(ForEarlyDrop, kernel.Int(1)) < r.MaxProbability.Float*((average-low)/(high-low))
	}
	return average >= high
}
