import binascii
import collections
import csv
import dataclasses
import hashlib
import io
import json
import pprint
import string
import struct
import textwrap
import types
import uuid
import zlib

import yaml

word = text(["a", "Bc", "é", " ", " ", ",", '"', "\n", "1", "-", "\\", "\t", "😀", ";"])
scalar = either(word, between(-5, 10**6), real(-9, 9), one(None, True, 1e-7, 1e22, math.inf))
prose = text(["a ", "link ", "round-trip ", "end. ", "\n", "  ", "supercalifragilistic"], 0, 25)


def nested(depth, *kinds):
    def make():
        if depth == 0 or R.random() < 0.2:
            return scalar()
        kind, items = R.choice(kinds), several(nested(depth - 1, *kinds), 0, 5)()
        return kind({word(): item for item in items}) if issubclass(kind, dict) else kind(items)

    return make


@dataclasses.dataclass
class Record:
    name: str
    values: list


def damaged(source):
    at = R.randrange(len(source))
    return source[:at] + R.choice(["", ",", "]", "}", '"', " ", "\n", "x", "0", "\\", "\\u"]) + source[at + R.randrange(2) :]


def complaint(source):
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        return str(error), error.msg, error.pos, error.lineno, error.colno


def setting():
    value = one("1", "-0x1F", "1e3", "1.0e+3", "1_000", "010", "1:30", ".5", ".inf", "yes", "Off", "~", "", "a b", "'1'", '"a\\n"', "[1, x]", "{a: 2}", "0o7", "y")
    return R.choice(["{}", "k: {}\nl:\n  - {}\n  - m: {}", "a: &x {}\nb: *x # c", "a: &x {{p: 1}}\nb:\n  <<: *x\n  q: {}", "t: |\n  {}\n  {}\n", "a: [{}"]).format(value(), value(), value())


MAKERS = dict(
    word=word, prose=prose, value=nested(3, list, dict), data=lambda: R.randbytes(R.randrange(70)), n=between(0, 9), width=between(12, 70), yes=flag, no=flag,
    rich=nested(3, list, dict, tuple, collections.deque, collections.OrderedDict), rows=several(several(scalar, 0, 3), 0, 3), big=lambda: R.getrandbits(128),
    sheet=text(["a", "1", ",", ",", '"', "\n", "\r\n", " ", ";"], 0, 14), setting=setting, x=real(-9, 9),
    quoting=one(csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC), delimiter=one(",", ";", "\t"),
    layout=lambda: R.choice("@=<>!") + R.choice("bBhHiIlLqQ?") + R.choice(["", "x", "2x"]) + R.choice("efd") + "3s",
    pattern=one(r"(\w)(?P<rest>\w*)", r"\s*", r"(a)|(,)", r"^.", r"(?P<rest>\d)?-", r"(a*)*", r"(a|b*)*c?", r"(\w*)+", r"(?:a|(\s?))+"),
)

table("""
    json.dumps(value, indent=one(None, 0, 2, "\\t")(), sort_keys=yes, ensure_ascii=no, separators=one(None, (",", ":"))())
    json.dumps({n: 1, x: 2, None: 3, yes: (4,)}), json.dumps([{1}, x], default=list), json.dumps(value, allow_nan=False)
    json.loads(json.dumps(value, ensure_ascii=yes)), json.loads(json.dumps(value), object_hook=len)
    complaint(damaged(json.dumps(value, indent=one(None, 1)(), ensure_ascii=False)))
    complaint("[1, ]"), complaint('{"a": 1,\\n}')
    f = io.StringIO(); json.dump(value, f); f.seek(0); json.load(f)
    class Sets(json.JSONEncoder):
    |     def default(self, o): return sorted(o)
    | e = Sets(indent=n); json.dumps([{n, 3}], cls=Sets), e.default({n}), e.encode([{n}, value]), issubclass(json.JSONDecodeError, ValueError)
    f = io.StringIO(); w = csv.writer(f, delimiter=delimiter, quoting=quoting); w.writerows(rows), w.writerow([word]), f.getvalue()
    f = io.StringIO(); csv.writer(f, quoting=csv.QUOTE_NONE, lineterminator="|", quotechar="'").writerow([word, x]); f.getvalue()
    r = csv.reader(io.StringIO(sheet, newline=""), delimiter=delimiter, skipinitialspace=yes); list(r), r.line_num
    csv.reader(sheet.splitlines(), quoting=csv.$(QUOTE_MINIMAL QUOTE_ALL QUOTE_NONNUMERIC QUOTE_NONE))
    r = csv.DictReader(io.StringIO(sheet, newline=""), one(None, ["p", "q"])(), restkey="more", restval=n); list(r), r.fieldnames, r.line_num, r.restkey, r.restval, r.reader.line_num
    f = io.StringIO(); w = csv.DictWriter(f, ["a", "b"], n, one("raise", "ignore")()); w.writeheader(), w.writerow({"a": word}), w.writerows([{"bc"[yes]: x}]), w.fieldnames, w.restval, w.extrasaction, w.writer.writerow([n]), f.getvalue()
    issubclass(csv.Error, ValueError)
    try: value = yaml.safe_load(setting)
    | except yaml.YAMLError: value = "refused"
    | value
    issubclass(yaml.YAMLError, ValueError)
    pprint.pformat(value, n % 4 + 1, width, sort_dicts=yes)
    pprint.pformat(rich, n % 3 + 1, width, compact=yes)
    pprint.pformat(value, width=width, depth=n % 3 + 1)
    pprint.pformat(one(prose, data)(), width=width)
    pprint.pformat([Record(prose, [value]), types.SimpleNamespace(a=rows, b=word), collections.deque(rows, 9), frozenset(range(n * 5)), {1: 2, word: 3}], width=width)
    pprint.pformat([prose, set(range(n * 5)), collections.Counter(prose), collections.defaultdict(int, enumerate(prose)), data], width=width)
    f = io.StringIO(); pprint.pp(value, f); pprint.pprint(value, f); p = pprint.PrettyPrinter(2, stream=f); p.pprint(value); f.getvalue(), p.pformat(value)
    string.$(ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits printable punctuation whitespace)
    string.capwords(word), string.capwords(prose, "-")
    textwrap.$(wrap fill shorten)(prose, width), textwrap.dedent(prose), textwrap.indent(prose, word)
    w = textwrap.TextWrapper(width, "* ", break_long_words=yes, max_lines=n + 1); w.wrap(prose), w.fill(prose)
    w = textwrap.TextWrapper(width); w.$(break_long_words break_on_hyphens drop_whitespace expand_tabs replace_whitespace) = yes; w.wrap(prose + word)
    w = textwrap.TextWrapper(); w.width, w.tabsize, w.max_lines, w.placeholder = width, n, 3, " +"; w.initial_indent = w.subsequent_indent = "> "; w.wrap(word + prose), w.fix_sentence_endings
    h = hashlib.$(md5 sha1 sha256 sha512)(data); h.update(word.encode()); h.hexdigest(), h.digest()
    zlib.crc32(data), zlib.crc32(data, n), zlib.adler32(data), binascii.crc32(data, n), binascii.hexlify(data)
    u = uuid.UUID(int=big); u, str(u), u.hex, u.int, u.bytes, uuid.UUID(str(u)) == u, u < uuid.UUID(int=2**127), {u: 1}[uuid.UUID(u.hex)]
    [(len(str(u)), str(u)[14], str(u)[19] in "89ab") for u in (uuid.uuid4(), uuid.uuid1())]
    packed = struct.pack(layout, n, x, data); packed, struct.calcsize(layout), struct.unpack(layout, packed), struct.iter_unpack(layout, packed * 2)
    room = bytearray(40); struct.pack_into(layout, room, n, n, x, data); bytes(room), struct.unpack_from(layout, room, n)
    s = struct.Struct(layout); room = bytearray(s.pack(n, x, data)); s.pack_into(room, 0, 1, x, data); s.format, s.size, s.unpack(room), s.unpack_from(room), s.iter_unpack(room)
    struct.pack("B", n * 40) if yes else issubclass(struct.error, Exception)
    re.$(match fullmatch search findall finditer split)(pattern, word, flags=one(0, re.I, re.M, re.A)())
    re.$(sub subn)(pattern, one("-", r"[\\g<0>]", lambda m: m[0].upper())(), word, count=n % 3), re.escape(word)
    p = re.compile(pattern); p.pattern, p.flags, p.groups, dict(p.groupindex), p.split(word), p.sub("-", word), p.subn("-", word), isinstance(p, re.Pattern)
    p = re.compile(pattern); p.$(match fullmatch search findall finditer)(word, n % 3, n)
    m = re.search(pattern, word + "a-", re.S); m.group(), m.groups(n), m.groupdict(), m.span(m.re.groups), m.start(), m.end(), m.expand(r"<\\g<0>>"), isinstance(m, re.Match)
    m = re.search(pattern, word + "a-", re.S); m.pos, m.endpos, m.string, m.lastindex, m.lastgroup
    int(re.$(A ASCII S DOTALL I IGNORECASE M MULTILINE U UNICODE X VERBOSE NOFLAG)), re.error is re.PatternError
""", **MAKERS)
