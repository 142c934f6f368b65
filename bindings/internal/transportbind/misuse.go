package transportbind

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A hook that nothing calls, or a setting that nothing reads, would give the
// results of another algorithm. This file makes them errors.

func hooks() []string {
	return []string{"on_ack", "on_loss", "on_ecn", "on_timeout", "on_recovered", "on_undo", "on_restart"}
}

// nspyHooks gives the hook that stands for each of ns.py's.
func nspyHooks() map[string]string {
	return map[string]string{
		"ack_received": "on_ack", "ack_received_bytes": "on_ack", "consecutive_dupacks_received": "on_loss",
		"timer_expired": "on_timeout", "dupack_over": "on_recovered",
	}
}

// membersOf returns what the script has put in a class and its ancestors.
func membersOf(class *object.Class) map[string]value {
	members := map[string]value{}
	for _, c := range slices.Backward(class.MRO()) {
		if !c.Builtin() {
			for _, member := range c.Members() {
				members[show.Str(member[0])] = member[1]
			}
		}
	}
	return members
}

func checkClass(class *object.Class, members map[string]value, settings []starlark.Tuple) error {
	if len(settings) > 0 && members["__init__"] == nil {
		name := show.Str(settings[0][0])
		return raise.TypeError.Errorf("TCP(): %s has no __init__ to take %s%s", class.Name(), name, suggest.DidYouMean(name, paramNames()))
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		switch {
		case slices.Contains(hooks(), name) || name[0] == '_' && nearest(name, hooks(), 0) == "" || name == "ecn" || name == "pacing":
		case slices.Contains([]string{"cwnd", "ssthresh", "pacing_rate", "mss"}, name):
			return raise.AttributeError.Errorf("%s.%s is set in the class, where the sender does not read it: set it in __init__, or give mss to TCP()",
				class.Name(), name)
		case object.IsCallable(members[name]):
			if err := checkMethod(class.Name(), name, members); err != nil {
				return err
			}
		default:
			if err := checkSetting(class.Name(), name); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkMethod(class, name string, members map[string]value) error {
	meant := nspyHooks()[name]
	if meant == "" {
		meant = nearest(name, hooks(), 1+len(name)/8)
	}
	switch {
	case meant != "" && members[meant] == nil:
		return raise.AttributeError.Errorf("%s has a method %s, which nothing calls (did you mean %s?)", class, name, meant)
	case strings.HasPrefix(name, "on_"):
		return raise.AttributeError.Errorf("%s has a method %s, which is no hook: they are %s. Begin a helper's name otherwise",
			class, name, strings.Join(hooks(), ", "))
	}
	return nil
}

// checkSetting lets cwnd have neighbours, since algorithms have their own rwnd, dwnd and cwnd0.
func checkSetting(class, name string) error {
	meant := nearest(name, []string{"ssthresh", "pacing_rate"}, 1)
	if letters := []byte(strings.ToLower(name)); name == "snd_cwnd" || name == "congestion_window" || string(slices.Sorted(slices.Values(letters))) == "cdnw" {
		meant = "cwnd"
	}
	if meant != "" && name[0] != '_' {
		return raise.AttributeError.Errorf("%s.%s is set, but the sender does not read it (did you mean %s?)", class, name, meant)
	}
	return nil
}

// nearest returns the candidate that is within so many slips of a name, or "".
func nearest(name string, candidates []string, slips int) string {
	for _, candidate := range candidates {
		if suggest.Distance(name, candidate) <= slips {
			return candidate
		}
	}
	return ""
}

// checkAttributes looks at those that the instance has been given since the last time.
func (c *control) checkAttributes() error {
	own := c.self.Own()
	if len(own) == c.known {
		return nil
	}
	c.known = len(own)
	for _, pair := range own {
		name := show.Str(pair[0])
		if name == "ecn" || name == "pacing" {
			return raise.AttributeError.Errorf("%s.%s is set too late for the sender: set it in the class, or give it to TCP()", c.class.Name(), name)
		}
		if err := checkSetting(c.class.Name(), name); err != nil {
			return err
		}
	}
	return nil
}
