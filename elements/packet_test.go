package elements

import (
	"reflect"
	"testing"
	"unsafe"

	"nsstar/kernel"
)

// scribble gives every field of a struct a value other than zero.
func scribble(v reflect.Value) {
	switch v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem(); {
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			scribble(field)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(7).Convert(v.Type()))
	}
}

func TestAPacketThatIsUsedAgainKeepsNothingButItsRoom(t *testing.T) {
	net := newTestNetwork()
	want, used := net.NewPacket(Number(1), 2, kernel.Int(3)), new(Packet)
	scribble(reflect.ValueOf(used).Elem())
	used.pinned, used.holds = false, nil // or it would not be used again
	net.recycle(used)
	got := net.NewPacket(Number(1), 2, kernel.Int(3))
	want.Hops, want.Telemetry, want.Trip = []Hop{}, []Telemetry{}, 7
	if got != used || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", *got, *want)
	}
}
