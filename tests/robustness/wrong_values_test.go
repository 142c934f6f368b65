// Package robustness calls everything that scripts can call, with wrong values.
package robustness

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"nsstar/runtime"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/outline"
	"nsstar/stdlib/raise"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the choice of arguments")
	tries = flag.Int("tries", 20, "how often each function, constructor, method and attribute is tried")
)

//go:embed *.star
var scripts embed.FS

// TestWrongValuesNeverPanic calls each member of each module with arguments of
// which a few are wrong. If that gives an object, it goes on to some of the object's
// methods and attributes, and lets the simulation run. Any error will do, but a
// panic or a call that cannot be stopped will not.
func TestWrongValuesNeverPanic(t *testing.T) {
	s := newSurvey(t)
	for _, m := range s.members {
		if !m.Callable {
			continue
		}
		p := s.prober(t, m.module+"."+m.Name)
		s.run(p, func() error {
			fn, err := p.lookUp(m.module, m.Name)
			for try := 0; try < *tries && err == nil; try++ {
				if err = p.reset(); err != nil {
					break
				}
				if result := p.call(m.Name, fn, m.Params); result != nil {
					p.use(result)
				}
			}
			return err
		})
	}
}

// A survey holds what the modules declare.
type survey struct {
	members []member
	methods map[string][]outline.Parameter // by class and name; nil for an attribute
	dir     string
}

type member struct {
	module string
	outline.Entry
}

func newSurvey(t *testing.T) *survey {
	s := &survey{methods: map[string][]outline.Parameter{}, dir: t.TempDir()}
	if err := os.CopyFS(s.dir, scripts); err != nil {
		t.Fatal(err)
	}
	for _, module := range runtime.Modules() {
		if module.Name == "ns" || module.Name == "pylab" {
			continue // They repeat the others.
		}
		for _, entry := range module.Describe().Members {
			s.members = append(s.members, member{module.Name, entry})
			for _, row := range entry.Members {
				if row.Callable && row.Params == nil {
					row.Params = []outline.Parameter{}
				}
				s.methods[entry.Name+"."+row.Name] = row.Params
			}
		}
	}
	return s
}

// prober returns one whose choices depend only on the seed and its subject.
func (s *survey) prober(t *testing.T, subject string) *prober {
	hash := fnv.New64()
	fmt.Fprint(hash, subject)
	return &prober{
		t: t, subject: subject, rand: rand.New(rand.NewPCG(*seed, hash.Sum64())),
		seen: map[string]bool{}, methods: s.methods, sockets: strings.Contains(subject, "Proxy"),
	}
}

// run does a prober's job in a run of its own, which may reach a limit. The
// sandbox keeps files in the survey's folder.
func (s *survey) run(p *prober, job func() error) {
	params := object.Rows{
		object.Arg("environment", object.Any), object.Arg("plausible", object.Any), object.Arg("wrong", object.Items),
		object.Arg("addresses", object.Any), object.Arg("specimens", object.Any),
	}
	probe := object.Func("probe", params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		p.in, p.environment, p.plausible, p.wrong = in, args.At(0), args.At(1).(*hashed.Dict), object.Get[starlark.Tuple](args, 2)
		p.addresses, p.specimens = args.At(3).(*hashed.Dict), args.At(4).(*hashed.Dict)
		p.clock = time.AfterFunc(turn, func() { in.Stop(raise.Limitf("its turn is over")) })
		defer p.clock.Stop()
		return nil, job()
	}, "")
	err := runtime.Run(p.t.Context(), runtime.Options{
		Path: "values.star", Dir: s.dir, Sandbox: !p.sockets, MaxMemory: 1 << 30,
		Modules: []*object.Module{{Name: "probe", Members: []object.Member{probe}}},
	})
	if report, ok := errors.AsType[*runtime.Error](err); ok && (report.File != "" && !errors.Is(err, raise.ErrLimit) || isBug(report)) {
		p.t.Errorf("%s, after %s: %v", p.subject, p.trail, err)
	}
}

func isBug(report *runtime.Error) bool {
	return strings.Contains(report.Cause, "internal error") || report.Abandoned
}
