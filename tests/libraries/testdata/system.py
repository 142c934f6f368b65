import argparse
import contextlib
import datetime
import io
import logging
import os
import pathlib
import time
import timeit
import traceback


def name():
    """Two slashes at the start are left out, since POSIX lets each system give them a meaning."""
    return re.sub("^/+", "/", text(["a", "b.txt", ".c", "/", "/", "..", ".", "d.tar.gz", "é"], 0, 5)())


def tree():
    """Moves to a new folder that holds a few files."""
    folder = f"{HOME}/{R.getrandbits(60)}"
    os.makedirs(folder + "/d/e")
    os.chdir(folder)
    for path in "a.txt", "d/b.txt", "d/.c":
        with open(path, "w") as file:
            file.write(path)
    return "a tree"


def listing(folder="."):
    return {n: listing(f"{folder}/{n}") if os.path.isdir(f"{folder}/{n}") else open(f"{folder}/{n}", "rb").read() for n in sorted(os.listdir(folder))}


def printed(function, *args):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        try:
            return function(*args), out.getvalue()
        except SystemExit as error:
            return error.code, out.getvalue()


HOME = os.getcwd()
place = one("a.txt", "d", "d/e", "d/b.txt", "new", "d/new", "x/y", "a.txt/x", "d/", "./d/../a.txt", "")
MAKERS = dict(
    name=name, other=name, here=tree, place=place, to=place, yes=flag, no=flag, n=between(0, 9), lines=text(["a", "é", "\n", "\r\n", "bc", "\r"], 0, 9),
    when=either(between(0, 2 * 10**9), real(0, 2e9)), span=either(between(-99, 99), real(-1e3, 1e3), real(0, 1e-3)),
    layout=text(["%Y", "%m", "%d", "%H", "%M", "%S", "%a", "%A", "%b", "%B", "%j", "%y", "%I", "%p", "%%", "%F", "%T", "%w", "%c", "%x", "%X", "%U", "%e", " ", "-"]),
)

table("""
    os.path.$(basename dirname isabs normpath split splitext expanduser)(name), os.path.join(name, other, "z"), os.fspath(pathlib.Path(name))
    os.path.relpath("/r/" + name, "/r/" + other), os.path.abspath("/r/" + name)
    here; os.path.$(exists isdir isfile)(place), os.path.relpath(os.path.realpath(place)), os.path.getsize("d/b.txt"), os.path.relpath(os.getcwd())
    here; os.$(remove unlink rmdir mkdir)(place), listing()
    here; os.$(rename replace)(place, to), listing()
    here; os.makedirs(place, exist_ok=yes), listing()
    here; os.chdir(place), sorted(os.listdir()), os.path.relpath(os.path.abspath("x"))
    os.$(sep linesep curdir pardir devnull name path.sep), isinstance(pathlib.Path(), os.PathLike)
    os.environ["A_NAME"] = name; os.getenv("A_NAME"), os.getenv("NO_NAME", n), os.environ.get("A_NAME"), "NO_NAME" in os.environ
    os.environ.update(B_NAME=name); os.environ.setdefault("B_NAME", other), os.environ.copy()["B_NAME"], "B_NAME" in os.environ.keys(), name in os.environ.values(), dict(os.environ.items())["B_NAME"], os.environ.pop("B_NAME")
    p = pathlib.Path(name); p, str(p), p.name, p.stem, p.suffix, p.parent, list(p.parents), p.parts, p.root, p.as_posix(), p.is_absolute(), p.expanduser()
    p = pathlib.Path(name); p / other, other / p, p.joinpath(other, "z"), p == pathlib.Path(other), p < pathlib.Path(other)
    p = pathlib.Path(name); p.$(with_name with_stem with_suffix relative_to)(one(".x", "y", "", other)())
    str(pathlib.$(PosixPath PurePath PurePosixPath)(name, other))
    here; p = pathlib.Path(place); p.exists(), p.is_dir(), p.is_file(), p.resolve().relative_to(p.cwd()), p.absolute().relative_to(p.cwd()), p.home() == pathlib.Path("~").expanduser()
    here; p = pathlib.Path(place); p.$(read_text read_bytes unlink rmdir)(), listing()
    here; p = pathlib.Path(place); p.mkdir(parents=yes, exist_ok=no), listing()
    here; p = pathlib.Path(place); p.$(rename replace)(to), listing()
    here; p = pathlib.Path(place); p.write_text(lines), p.read_text(), p.write_bytes(lines.encode()), p.open().readlines()
    here; p = pathlib.Path(place); sorted(p.glob(one("*", "*.txt", "*/*", "?", "[a-c]*", "d/e")())), sorted(p.iterdir())
    here; f = io.open(place, one("w", "a", "x")(), newline=one(None, "", "\\r\\n")()); f.write(lines), f.writelines([lines]), f.flush(), f.mode, f.name, f.close(), f.closed, listing()
    pathlib.Path("f").write_bytes(lines.encode()); f = open("f", newline=one(None, "", "\\n")()); f.read(n % 3), f.readline(), f.readlines(), f.tell(), f.seek(0), list(f), f.isatty(), isinstance(f, io.TextIOWrapper)
    f = io.StringIO(lines); f.read(n % 3), f.readline(), f.tell(), f.write("xy"), f.writelines([lines]), f.seek(n % 3), f.readlines(), f.getvalue(), f.flush(), f.isatty(), f.close(), f.closed
    t = time.gmtime(when); t, t.tm_yday, time.strftime(layout, t), time.asctime(t), isinstance(t, time.struct_time)
    t = time.gmtime(when); t.tm_$(year mon mday hour min sec wday isdst zone gmtoff)
    time.localtime(when), time.ctime(when), time.mktime(time.localtime(when))
    type(time.$(time time_ns monotonic monotonic_ns perf_counter perf_counter_ns process_time process_time_ns)()), time.sleep(0), type(timeit.default_timer())
    d = datetime.datetime.fromtimestamp(when); d, str(d), d.year, d.month, d.day, d.hour, d.minute, d.second, d.microsecond, d.weekday(), d.isoformat(), d.strftime(layout + "%f"), f"{d:%H:%M}"
    d = datetime.datetime(2020, n + 1, n * 4, n); d + datetime.timedelta(hours=span), d - datetime.timedelta(span), d - datetime.datetime.fromtimestamp(when), d < datetime.datetime.now()
    t = datetime.timedelta($(days seconds microseconds milliseconds minutes hours weeks)=span); t, str(t), t.days, t.seconds, t.microseconds, t.total_seconds(), -t, abs(t), bool(t)
    t = datetime.timedelta(seconds=span); t $(+ - / // % < ==) datetime.timedelta(minutes=n)
    t = datetime.timedelta(seconds=span); t $(* / //) one(n, span)()
""", **MAKERS)


def parser(**options):
    p = argparse.ArgumentParser("sim", description="Runs a network.", epilog="That is all.", **options)
    p.add_argument("name", nargs="?", default="x", help="what to call it")
    p.add_argument("-r", "--rate", type=float, default=1.5, help="bits a second")
    p.add_argument("-v", action="count", default=0)
    p.add_argument("--queue", choices=["red", "fifo"], help=argparse.SUPPRESS)
    p.add_argument("--trace", action=argparse.BooleanOptionalAction)
    p.add_argument_group("flows").add_argument("--sizes", type=int, nargs="+", metavar="N")
    group = p.add_mutually_exclusive_group()
    group.add_argument("--tag", action="append")
    group.add_argument("-q", "--quiet", action="store_true")
    return p


def logger(level):
    out, log = io.StringIO(), logging.getLogger(f"net{R.getrandbits(60)}").getChild("link")
    handler = logging.StreamHandler(out)
    handler.setFormatter(logging.Formatter("%(levelname)-8s %(levelno)d %(message)s"))
    log.addHandler(handler)
    log.setLevel(level)
    log.propagate = False
    return log, handler, out


def failure():
    try:
        return {}["k"]
    except KeyError:
        return traceback.format_exc().splitlines()[-1], printed(traceback.print_exc)[1].splitlines()[0], sys.exc_info()[:2]


os.environ["COLUMNS"], os.environ["NO_COLOR"] = "80", "1"
table("""
    p = parser(allow_abbrev=yes); printed(p.$(parse_args parse_known_args), words)
    p = parser(); p.parse_args(["-q", "--", "-" + word])
    p = parser(formatter_class=argparse.$(HelpFormatter ArgumentDefaultsHelpFormatter RawDescriptionHelpFormatter RawTextHelpFormatter)); p.format_help(), p.format_usage()
    p = parser(); printed(p.print_help), printed(p.print_usage), printed(p.error, word), printed(p.exit, n, word), p.prog, p.description, p.epilog, p.usage, p.allow_abbrev, p.formatter_class.__name__
    p = argparse.ArgumentParser("sim"); p.set_defaults(z=n); p.add_subparsers(dest="do").add_parser("a").add_argument("-r", type=int); printed(p.parse_args, words)[0]
    p = argparse.ArgumentParser("sim"); p.add_argument("f", type=argparse.FileType("w")); p.add_argument_group("g"); p.add_mutually_exclusive_group(); p.parse_args([word + "f"]).f.name
    argparse.Namespace(a=n, b=word), argparse.Namespace(a=n) == argparse.Namespace(a=1), "a" in argparse.Namespace(a=n), issubclass(argparse.ArgumentTypeError, Exception), argparse.SUPPRESS, argparse.BooleanOptionalAction.__name__
    logging.$(NOTSET DEBUG INFO WARN WARNING ERROR CRITICAL FATAL BASIC_FORMAT)
    logging.addLevelName(25, "NOTE"); logging.getLevelName(level), logging.getLevelName("INFO")
    log, _, out = logger(level); g = log; g.$(debug info warn warning error critical)("%s of %d", word, n); g.log(n * 5, word); out.getvalue()
    log, handler, out = logger(level); g = log; g.level, g.getEffectiveLevel(), g.isEnabledFor(n * 5), g.name[-4:], g.parent.level, g.propagate, g.disabled, g.hasHandlers(), g.getChild(word).level, g.removeHandler(handler), g.handlers
    log, handler, out = logger(1); g = log; g.addFilter(lambda record: "a" in record.getMessage()); g.info(word); out.getvalue(), len(g.filters), bool(g.filter(logging.LogRecord("x", 10, "", 0, word, (), None)))
    log, handler, out = logger(1); h = handler; h.setLevel(level); h.addFilter(logging.Filter("net" * yes)); log.warning(word); h.flush(); h.close(); h.stream.getvalue(), h.level, len(h.filters)
    h = logging.StreamHandler(io.StringIO()); h.setFormatter(logging.Formatter("{name}: {message}", style="{")); record = logging.LogRecord("x", level, "", 0, "%r", (word,), None)
    | h.emit(record); h.handle(record); h.format(record), h.formatter.format(record), bool(h.filter(record)), h.stream.getvalue()
    r = logging.LogRecord("x", level, "a/b.py", n, "%s", (word,), None, "f"); r.getMessage(), r.$(args exc_info filename funcName levelname levelno lineno module msg name pathname processName threadName)
    f = logging.Formatter(datefmt="%Y"); record = logging.LogRecord("x", level, "", 0, word, (), None); record.created = n * 1e8; f.formatTime(record, f.datefmt), f.formatException((KeyError, KeyError(word), None))
    out = io.StringIO(); logging.basicConfig(stream=out, format="%(funcName)s", force=True); (lambda: logging.error(word, stacklevel=1 + yes))(); out.getvalue()
    g = logging.getLogger(f"file{n}").getChild("x"); g.setLevel(level); g.addHandler(logging.NullHandler()); g.addHandler(h := logging.FileHandler("log", "w")); g.error(word); g.removeHandler(h); h.close(); open("log").read(), isinstance(h, logging.Handler), isinstance(g, logging.Logger)
    out = io.StringIO(); logging.basicConfig(stream=out, level=level, force=True); logging.disable(n * 5); logging.$(debug info warn warning error critical)(word); logging.log(25, word); logging.disable(0); out.getvalue(), logging.root.level
    out = io.StringIO(); logging.basicConfig(stream=out, force=True); g = logging.getLogger("failing")
    | try: int(word)
    | except ValueError: logging.exception("bad"); g.exception("worse"); g.error("worst", exc_info=yes)
    | [line for line in out.getvalue().splitlines() if line[:1] != " "]
    failure(), traceback.format_exception(ValueError(word)), traceback.format_exc(), printed(traceback.print_exc)
    with warnings.catch_warnings(record=True) as seen:
    |     warnings.resetwarnings(); warnings.simplefilter(one("always", "ignore", "error", "default", "once")()); warnings.filterwarnings("ignore", "a", UserWarning)
    |     for _ in range(2): warnings.warn(word, one(UserWarning, RuntimeWarning)())
    | [(str(w.message), w.category.__name__) for w in seen]
    printed(sys.excepthook, KeyError, KeyError(n), None), sys.maxsize, sys.float_info.max, sys.float_info.min, sys.float_info.epsilon, sys.version_info[:2], sys.version[:4], sys.argv[1:3], printed(sys.exit, n), sys.exc_info()
    sys.setrecursionlimit(1000 + n); sys.getrecursionlimit(), printed(lambda: (sys.stdout.write(word), sys.stderr.write(word)))
    with contextlib.suppress(KeyError), contextlib.nullcontext(n) as given, contextlib.closing(io.StringIO()) as f: given += {1: 2}[n]
    | given, f.closed
    @contextlib.contextmanager
    | def guard():
    |     try: yield n
    |     except KeyError: words.append("caught")
    | with guard() as given: {1: 2}[given]
    | words
    f = io.StringIO()
    | with contextlib.redirect_stdout(f), contextlib.redirect_stderr(f): print(word, n); print(n, file=sys.stderr)
    | f.getvalue()
""", words=several(one("a", "-r", "2", "-3", "--rate=1e3", "--ra", "-vv", "--queue", "red", "--no-trace", "--sizes", "--tag", "-q", "--q", "-x"), 0, 4),
    word=text("ab1 "), level=one(0, 10, 20, 25, 30, 50), n=between(0, 9), yes=flag)
