package tcpbind

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/internal/suggest"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport/nspy"
)

// ns.py passes over a method that no sender calls and a setting that nothing
// reads, so a slip in either gives the results of another algorithm. This file
// makes them errors.

// callers gives each step of a controller the hooks whose built-in code calls it.
// A hook, which the sender calls, has none.
func callers() map[string][]string {
	onAck := []string{"ack_received", "ack_received_bytes"}
	onLoss := []string{"consecutive_dupacks_received", "timer_expired"}
	return map[string][]string{
		"set_before_control": nil, "ack_received": nil, "ack_received_bytes": nil, "partial_ack_received": nil,
		"consecutive_dupacks_received": nil, "more_dupacks_received": nil, "dupack_over": nil, "timer_expired": nil,

		"_slow_start_ack": onAck, "_congestion_avoidance_ack": onAck, "cubic_update": onAck, "update_window": onAck,
		"_ssthresh_after_loss": onLoss, "_after_fast_loss": onLoss[:1], "_after_timeout": onLoss[1:],
		"_during_fast_recovery": {"more_dupacks_received"}, "_after_fast_recovery_exit": {"dupack_over"},

		// These are the hooks of nsstar.transport's controllers.
		"on_ack": onAck, "on_loss": onLoss[:1], "on_timeout": onLoss[1:], "on_ecn": onAck,
	}
}

// steps returns those that the built-in part of the controller calls.
func (a *adapter) steps() []string {
	afterLoss := []string{"_ssthresh_after_loss", "_after_fast_loss", "_after_timeout", "_during_fast_recovery", "_after_fast_recovery_exit"}
	switch {
	case is[cubic](a.value):
		return []string{"cubic_update"}
	case is[fast](a.value):
		return append(afterLoss, "update_window", "_slow_start_ack", "_congestion_avoidance_ack")
	case is[lossBased](a.value):
		return append(afterLoss, "_slow_start_ack", "_congestion_avoidance_ack")
	}
	return nil
}

func is[T any](v starlark.Value) bool {
	_, ok := object.Native[T](v)
	return ok
}

// additions returns the attributes that the script has given a controller or its classes.
func additions(o *object.Object) map[string]starlark.Value {
	added := map[string]starlark.Value{}
	for _, class := range slices.Backward(o.Class().MRO()) {
		if !class.Builtin() {
			for _, member := range class.Members() {
				added[show.Str(member[0])] = member[1]
			}
		}
	}
	for _, pair := range o.Own() {
		added[show.Str(pair[0])] = pair[1]
	}
	return added
}

// check fails if the controller has a method or a setting that would have no effect.
func (a *adapter) check() error {
	o, ok := a.value.(*object.Object)
	if !ok || a.lenient {
		return nil
	}
	added := additions(o)
	names := slices.Sorted(maps.Keys(added))
	hasCode := false
	for _, name := range names {
		if object.IsCallable(added[name]) {
			hasCode = hasCode || name != "__init__"
			if err := a.checkMethod(name, added); err != nil {
				return err
			}
		}
	}
	if hasCode || a.builtin == nil || a.builtin.engine == nil || slices.ContainsFunc(o.Class().MRO(), isPatched) {
		return nil // The script's own methods may read any setting.
	}
	return a.checkSettings(o, names, added)
}

func isPatched(class *object.Class) bool { return class.Builtin() && hasScriptCode(class) }

// checkMethod passes a method that the sender or the built-in class calls, or
// that a hook of the script's own may call.
func (a *adapter) checkMethod(name string, added map[string]starlark.Value) error {
	known := callers()
	meant := nearest(name, slices.Sorted(maps.Keys(known)))
	if meant == "" {
		return nil
	}
	overridden := func(hook string) bool { return added[hook] != nil }
	if known[meant] == nil || slices.Contains(a.steps(), meant) {
		if overridden(meant) {
			return nil
		}
		return raise.AttributeError.Errorf("%s has a method %s, which nothing calls (did you mean %s?)", object.TypeName(a.value), name, meant)
	}
	sameEvent := slices.DeleteFunc(a.steps(), func(step string) bool { return known[step][0] != known[meant][0] })
	if slices.ContainsFunc(slices.Concat(known[meant], sameEvent), overridden) {
		return nil
	}
	return raise.AttributeError.Errorf("%s has a method %s, which nothing calls: override %s instead",
		object.TypeName(a.value), name, strings.Join(append(sameEvent, known[meant][0]), " or "))
}

// nearest returns the hook that name is, or is a slip of a letter or two for; or "".
func nearest(name string, hooks []string) string {
	if slices.Contains(hooks, name) {
		return name
	}
	const lettersForASlip = 6
	for _, hook := range hooks {
		if suggest.Distance(name, hook) <= min(2, len(strings.ReplaceAll(hook, "_", ""))/lettersForASlip) {
			return hook
		}
	}
	return ""
}

// checkSettings is for a controller with no code but the built-in. A number is
// taken for a setting; anything else may be the script's own label or record.
func (a *adapter) checkSettings(o *object.Object, names []string, added map[string]starlark.Value) error {
	builtin := o.Class().MRO()[slices.IndexFunc(o.Class().MRO(), (*object.Class).Builtin)]
	for _, name := range names {
		_, number := object.AsNum(added[name])
		ignored := name == "beta_timeout" && is[cubic](a.value)
		if number && !strings.HasPrefix(name, "__") && (ignored || !builtin.Defines(name)) {
			others := slices.DeleteFunc(builtin.AttrNames(), func(n string) bool { return n == name || n[0] == '_' })
			return a.unread(name, suggest.DidYouLookFor(name, others))
		}
	}
	if c := a.builtin.delivery; c != nil {
		if _, number := object.AsNum(c); number {
			return a.unread("C", " (CUBIC's constant is cubic_c)")
		}
	}
	if is[bbr](a.value) && a.builtin.state.Threshold.Float != nspy.DefaultThreshold {
		return a.unread("ssthresh", "")
	}
	return nil
}

func (a *adapter) unread(name, hint string) error {
	return raise.AttributeError.Errorf("%s.%s is set, but %[1]s has no such setting%[3]s", object.TypeName(a.value), name, hint)
}

// checkRunning comes before each event. A script can change a controller at any time.
func (a *adapter) checkRunning() {
	if a.checked == a.in.Epoch || a.lenient {
		return
	}
	o, _ := a.value.(*object.Object)
	if a.checked == 0 || a.direct() && (len(o.Own()) != a.own || a.builtin.delivery != nil && !a.paced) {
		convert.Check(a.check())
		if o != nil {
			a.own = len(o.Own())
		}
	}
	if !a.paced && a.pacingRate() != 0 {
		convert.Check(raise.ValueError.Errorf("%s.pacing_rate is set, but this sender does not pace: use a BBRPacketGenerator", object.TypeName(a.value)))
	}
	if b := a.builtin; b != nil && b.user != nil && b.state.MSS != b.claimedMSS && b.state.MSS != b.user.MSS {
		convert.Check(raise.ValueError.Errorf("%s.mss has changed, but its sender reads it only when it is made: set the sender's mss too", object.TypeName(a.value)))
	}
	a.checked = a.in.Epoch
}

func (a *adapter) pacingRate() float64 {
	if a.builtin != nil {
		return a.builtin.state.PacingRate
	}
	return a.number("pacing_rate")
}

// claim fails if another sender that is still at work has the same built-in controller.
func (a *adapter) claim(c *connection) error {
	if a.lenient || a.builtin == nil || a.builtin.engine == nil {
		return nil
	}
	if other := a.builtin.user; other != nil && other != c && other.Net == c.Net && adapterOf(other).value == a.value && !other.Finished && !other.Stopped {
		return raise.ValueError.Errorf("%v has this %s already: each sender needs a controller of its own", other.Identity(), object.TypeName(a.value))
	}
	a.builtin.user, a.builtin.claimedMSS = c, a.builtin.state.MSS
	return nil
}

// checkSender fails if the sender would pass over a part of its controller or its flow.
func (a *adapter) checkSender(c *connection) error {
	switch f := c.Flow; {
	case a.lenient:
		return nil
	case !a.paced && is[bbr](a.value):
		return raise.TypeError.Errorf("BBR needs a BBRPacketGenerator, which gives it rate samples and paces")
	case a.paced && f.App == nspy.BulkTransfer && (f.Interval != nil || f.Burst != nil):
		return raise.ValueError.Errorf("a BBRPacketGenerator reads a flow's arrival_dist and size_dist only if its typ is AppType.VIDEO or AppType.GAME")
	}
	return a.claim(c)
}
