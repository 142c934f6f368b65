package binary

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

type digest struct{ hash.Hash }

func digestTable() *object.Table[digest] {
	return &object.Table[digest]{Name: "HASH", Doc: "The hash of the bytes that it has been given.", Rows: object.Rows{
		object.Method("update", object.Rows{data("data")}, func(_ *object.Object, d *digest, args object.Args) (starlark.Value, error) {
			_, err := d.Write(object.Get[[]byte](args, 0))
			return nil, err
		}, "Takes more bytes."),
		object.Method("digest", nil, func(_ *object.Object, d *digest, _ object.Args) (starlark.Value, error) {
			return starlark.Bytes(d.Sum(nil)), nil
		}, "The hash as bytes."),
		object.Method("hexdigest", nil, func(_ *object.Object, d *digest, _ object.Args) (starlark.Value, error) {
			return starlark.String(hex.EncodeToString(d.Sum(nil))), nil
		}, "The hash in hexadecimal digits."),
	}}
}

func hashlibModule() *object.Module {
	table := digestTable()
	algorithm := func(name string, start func() hash.Hash) object.Member {
		return object.Func(name, object.Rows{data("data").Default(starlark.Bytes(""))}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			d := &digest{start()}
			_, err := d.Write(object.Get[[]byte](args, 0))
			return object.Wrap(in.Class(table), d), err
		}, "A new `HASH` of that kind.")
	}
	return &object.Module{Name: "hashlib", Doc: "Hash functions.", Members: []object.Member{
		table, algorithm("md5", md5.New), algorithm("sha1", sha1.New), algorithm("sha256", sha256.New), algorithm("sha512", sha512.New),
	}}
}
