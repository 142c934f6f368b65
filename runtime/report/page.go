package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"nsstar/elements"
	"nsstar/internal/chart"
	"nsstar/runtime/internal/shell"
	"nsstar/transport/flowtable"
)

//go:embed page.html
var pageTemplate string

// The page stays quick to open. The flow table's own file has every row.
const (
	maxFlowRows  = 200
	maxPlaceRows = 15
	screenful    = 20 // of rows
)

type pageData struct {
	Script, Command, Version string
	Seed                     int64
	Partial                  string // why the run was cut short
	WarmUp                   string
	QuantileError            string
	Sections                 []section
	MoreSections             int
	Figures                  []figureData
}

// A section is one environment.
type section struct {
	Title, Summary        string
	Bottleneck, Losers    answer
	Picture               picture
	Charts                []figureData
	Flows, Queues, Losses tableData
}

type figureData struct {
	Title string
	SVG   template.HTML
}

type tableData struct {
	Header []string
	Rows   [][]string
	More   string
}

func (r *Report) page(cause error) ([]byte, error) {
	data := pageData{
		Script: filepath.Base(r.opts.Script), Command: shell.Line(r.opts.Command...), Version: r.opts.Version, Seed: r.opts.Seed,
		QuantileError: percent(flowtable.QuantileError),
	}
	if cause != nil {
		data.Partial, _, _ = strings.Cut(cause.Error(), "\n")
	}
	if r.opts.WarmUp != 0 {
		data.WarmUp = measure(r.opts.WarmUp, timeScale)
	}
	for _, n := range r.networks {
		switch {
		case n.Totals.Created == 0:
		case n.history == nil:
			data.MoreSections++
		default:
			s, err := find(n).section(len(r.networks) > 1)
			if err != nil {
				return nil, err
			}
			data.Sections = append(data.Sections, s)
		}
	}
	for i, figure := range r.figures {
		if figure.Name == "" {
			figure.Name = fmt.Sprint("Figure ", i+1)
		}
		drawn, err := inline(figure.Name, figure.Figure)
		if err != nil {
			return nil, err
		}
		data.Figures = append(data.Figures, drawn)
	}
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, data)
	return text.Bytes(), err
}

func inline(title string, figure *chart.Figure) (figureData, error) {
	var svg strings.Builder
	err := figure.WriteSVG(&svg) // which escapes all text
	return figureData{title, template.HTML(svg.String())}, err
}

func (f *findings) section(numbered bool) (section, error) {
	s := section{
		Summary: fmt.Sprintf("%s in %s of simulated time: %s delivered, %s dropped, %s still in flight.",
			counted(f.Totals.Created, "packet"), measure(f.end-f.axis.origin, timeScale),
			count(f.Totals.Delivered), count(f.Totals.Dropped), count(f.Totals.Inside())),
		Bottleneck: f.bottleneck(), Losers: f.losers(), Picture: f.diagram.picture(f.marker()),
		Flows: f.flowTable(), Queues: f.queueTable(), Losses: f.lossTable(),
	}
	if numbered {
		s.Title = fmt.Sprint("Environment ", f.number)
	}
	for _, p := range f.plots() {
		drawn, err := inline(p.title, p.figure)
		if err != nil {
			return s, err
		}
		s.Charts = append(s.Charts, drawn)
	}
	return s, nil
}

func (f *findings) flowTable() tableData {
	t := tableData{Header: []string{"Flow", "Kind", "Sent", "Delivered", "Dropped", "In flight", "Bytes", "Throughput", "Mean delay", "p50", "p95", "p99", "Jitter"}}
	rows := slices.Clone(f.rows)
	tcp := slices.ContainsFunc(rows, func(r flowtable.Row) bool { return r.Kind == elements.KindSegment })
	if tcp {
		t.Header = append(t.Header, "Goodput", "Resent", "Completion")
	}
	number := func(r flowtable.Row) int {
		if n, ok := r.Flow.Number(); ok {
			return n
		}
		return math.MaxInt
	}
	rank := func(r flowtable.Row) int {
		switch {
		case len(rows) > screenful && r.Dropped > 0:
			return -r.Dropped
		case carriesData(r.Kind):
			return 0
		}
		return 1
	}
	slices.SortStableFunc(rows, func(a, b flowtable.Row) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(number(a), number(b))) })
	for _, r := range rows[:min(len(rows), maxFlowRows)] {
		cells := []string{shorten(r.Flow.String(), 40), r.KindName(), count(r.Sent), count(r.Delivered), count(r.Dropped), count(r.InFlight()),
			measure(r.Bytes, sizeScale), measure(r.Throughput, rateScale)}
		for _, seconds := range []float64{r.MeanDelay, r.P50, r.P95, r.P99, r.Jitter} {
			cells = append(cells, measure(math.Round(seconds*1e12)/1e12, timeScale))
		}
		if resent := none; tcp {
			if !math.IsNaN(r.Retransmissions) {
				resent = count(int(r.Retransmissions))
			}
			cells = append(cells, measure(r.Goodput, rateScale), resent, measure(r.Completion, timeScale))
		}
		t.Rows = append(t.Rows, cells)
	}
	if len(rows) > maxFlowRows {
		t.More = fmt.Sprintf("The first %d rows, with the heaviest losses on top. --flows writes all %s.", maxFlowRows, count(len(rows)))
	}
	return t
}

func (f *findings) queueTable() tableData {
	t := tableData{Header: []string{"Queue", "Busy", "Mean packets", "Most seen", "Dropped"}}
	for _, p := range f.places[:min(len(f.places), maxPlaceRows)] {
		t.Rows = append(t.Rows, []string{f.diagram.name(p.node), percent(p.busy), threeFigures(p.mean), count(p.peak), count(p.overflow)})
	}
	if len(f.places) > maxPlaceRows {
		t.More = fmt.Sprintf("The fullest of %s queues.", count(len(f.places)))
	}
	return t
}

func (f *findings) lossTable() tableData {
	t := tableData{Header: []string{"Place", "Reason", "Dropped", "First", "Last"}}
	for _, l := range f.ranked[:min(len(f.ranked), maxPlaceRows)] {
		t.Rows = append(t.Rows, []string{f.diagram.name(l.at), reasonText(l.why), count(l.packets),
			measure(l.first, timeScale), measure(l.last, timeScale)})
	}
	if len(f.ranked) > maxPlaceRows {
		t.More = fmt.Sprintf("The heaviest of %s.", count(len(f.ranked)))
	}
	return t
}
