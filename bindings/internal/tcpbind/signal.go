package tcpbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
)

// ownStore is where a sender with a script's own run keeps its cwnd_available.
const ownStore = "_cwnd_store"

// signalStore gives a script's own run the store on which to wait for the window.
func signalStore(self *object.Object, c *connection) {
	in := self.Interp()
	store := callMethod(in, convert.Must(in.Import("simpy")), "Store", convert.WorldOf(c).Object)
	setAttr(in, self, ownStore, store)
	c.OnWake = func() {
		if !convert.Must(in.GetAttr(store, "items")).Truth() {
			callMethod(in, store, "put", starlark.True)
		}
	}
}

func windowSignal(self *object.Object, c *connection) starlark.Value {
	if store := self.Override(ownStore); store != nil {
		return store
	}
	return object.Wrap(self.Interp().Class(windowSignalTable()), c)
}

func windowSignalTable() *object.Table[connection] {
	return &object.Table[connection]{
		Name: "WindowSignal",
		Doc:  "What a sender with a full window waits on.",
		Rows: object.Rows{
			object.Getter("items", object.SliceOf(object.Bool), func(_ *object.Object, c *connection) []bool {
				if c.Woken() {
					return []bool{true}
				}
				return nil
			}, "[True] if the sender has yet to look at its window again."),
			action("put", object.Rows{object.Arg("item", object.Any)}, func(_ *object.Object, c *connection, _ object.Args) { c.Wake() },
				"Has the sender look at its window again."),
		},
	}
}
