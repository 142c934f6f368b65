// Package binary declares the modules that work on bytes: struct, hashlib, zlib, binascii and uuid.
package binary

import (
	_ "embed"
	"encoding/hex"
	"hash/adler32"
	"hash/crc32"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

//go:embed uuid.star
var uuidSource string

// Modules returns this package's modules.
func Modules() []*object.Module {
	crc := object.Func("crc32", object.Rows{data("data"), py.IntOr("value", 0)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return starlark.MakeUint(uint(crc32.Update(uint32(args.Int(1)), crc32.IEEETable, object.Get[[]byte](args, 0)))), nil
	}, "The CRC-32 of data, continued from `value`.")
	return []*object.Module{
		structModule(), hashlibModule(),
		{Name: "zlib", Doc: "Checksums. It does not compress.", Members: []object.Member{
			crc,
			object.Func("adler32", object.Rows{data("data")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
				return starlark.MakeUint(uint(adler32.Checksum(object.Get[[]byte](args, 0)))), nil
			}, "The Adler-32 checksum of data."),
		}},
		{Name: "binascii", Doc: "A checksum, and hexadecimal digits.", Members: []object.Member{
			crc,
			object.Func("hexlify", object.Rows{data("data")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
				return starlark.Bytes(hex.EncodeToString(object.Get[[]byte](args, 0))), nil
			}, "Two digits for each byte."),
		}},
		{Name: "uuid", Doc: "`UUID`, and `uuid1` and `uuid4`, whose results derive from the run's seed.", Source: uuidSource, Members: []object.Member{
			object.Func("_fresh", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
				return starlark.MakeInt64(py.FreshSeed(in)), nil
			}, ""),
		}},
	}
}

func bytesLike() object.Converter[[]byte] {
	return object.Converter[[]byte]{Type: "bytes", From: func(_ object.Site, v starlark.Value) ([]byte, error) {
		b, ok := py.AsData(v)
		if !ok {
			return nil, object.WrongType(v, "bytes, such as text.encode() gives")
		}
		return []byte(b), nil
	}}
}

func data(name string) object.Row { return object.Arg(name, bytesLike()) }
