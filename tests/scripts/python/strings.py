"""String literals and f-strings."""

x, name, width = 3.14159, "eth0", 8
print(f"{x:.2f} {name!r} {name!s:>6} {x:{width}.{2}f} {{literal}} {width:#06x}")
print(f"{x=} {name = } {x=:.1f} {name=!s} {width + 1=}")
print(f"{'nested' + f"{width:03d}"} {name if width else "other"} {[n * 2 for n in (1, 2)]}")
print(f"{x, name} {(lambda: 7)()} {width != 3} { {'a': 1}['a'] }")
print(f"""two
{name
  .upper()} lines""")
print(f"no fields {{}}", rf"\d{width}\n", f"\x7b{width}\x7d \N{MICRO SIGN}s", F'{width}\{name}')
print("adjacent " 'strings ' f"{width} " r"\w" "%d" % 5)
print(("one "  # a comment between parts
       "two").title())
print("\d \xb5 \u00e9 \101 \265 \N{degree sign} \U0001F600", u"old", R"raw\"", b"\x00\xff\d", rb"\n", BR"a")
print("line \
continued", '''it's "quoted"''')
print(1_000_000, 0xFF_FF, 0o17, 0b1010, 1e400, 1_0.5e1_0, 5., .5, 00, 0b1 << 70, 0o7777777777777777777777777)
queue = [1, 2, 3]
print(f"{queue} gave {queue.pop()} and is {queue}", f"{queue!r:>8} {queue.pop()}")
