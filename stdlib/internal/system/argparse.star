# Declaring and parsing arguments. This follows argparse_help.star in one module.

_sys = import_("sys")

ArgumentTypeError = class_("ArgumentTypeError", Exception)
BooleanOptionalAction = class_("BooleanOptionalAction")
Namespace = class_("Namespace", import_("types").SimpleNamespace, __contains__ = lambda self, name: name in vars(self))
_Argument = class_("Action", Namespace, __eq__ = lambda self, other: is_(self, other), __hash__ = lambda self: id(self))

_WITH_OPERANDS = ("store", "append", "extend")
_WITHOUT_OPERANDS = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version", BooleanOptionalAction)

def _add_argument(self, *names, action = "store", nargs = None, const = None, type = None, choices = None, required = False, help = None, metavar = None, dest = None, version = None, **given):
    if action not in _WITH_OPERANDS + _WITHOUT_OPERANDS or nargs not in (None, "?", "*", "+") and not isinstance(nargs, int):
        raise_(NotImplementedError("add_argument() does not support action=%r with nargs=%r" % (action, nargs)))
    if not names or set(given) - set(["default"]):
        raise_(TypeError("add_argument() needs a name, and got the unexpected keywords %s" % [key for key in given if key != "default"]))
    parser = self._parser
    flags = [name for name in names if name.startswith("-")]
    long = [flag for flag in flags if flag.startswith("--")]
    dest = dest or ((long or flags)[0].lstrip("-").replace("-", "_") if flags else names[0])
    if action == BooleanOptionalAction:
        flags += ["--no-" + flag[2:] for flag in long]
    implied = {"store_true": False, "store_false": True, "help": SUPPRESS, "version": SUPPRESS}.get(action)
    argument = _Argument(
        option_strings = flags,
        dest = dest,
        action = action,
        nargs = nargs if action in _WITH_OPERANDS else 0,
        const = {"store_true": True, "store_false": False, "version": version}.get(action, const),
        default = given.get("default", parser._defaults.get(dest, implied)),
        type = type,
        choices = choices,
        required = required if flags else nargs not in ("?", "*"),
        help = help,
        metavar = metavar,
        section = self._title or ("options" if flags else "positional arguments"),
        exclusive = self if self._exclusive else None,
    )
    for flag in flags:
        if flag in parser._options:
            raise_(ValueError("conflicting option string: " + flag))
        parser._options[flag] = argument
    self.arguments.append(argument)
    parser._arguments.append(argument)
    return argument

def _group_init(self, parser, title, exclusive, required):
    self._parser, self._title, self._exclusive, self.required, self.arguments = parser, title, exclusive, required, []

_Group = class_(
    "_ArgumentGroup",
    __init__ = _group_init,
    add_argument = _add_argument,
    add_argument_group = lambda self, title = None, description = None: _Group(self._parser, title, False, False),
    add_mutually_exclusive_group = lambda self, required = False: _Group(self._parser, self._title, True, required),
)

def _parser_init(self, prog = None, usage = None, description = None, epilog = None, formatter_class = HelpFormatter, add_help = True, allow_abbrev = True):
    _group_init(self, self, None, False, False)
    self.prog = prog or import_("os.path").basename(_sys.argv[0])
    self.usage, self.description, self.epilog = usage, description, epilog
    self.formatter_class, self.allow_abbrev = formatter_class, allow_abbrev
    self._arguments, self._options, self._defaults, self._commands = [], {}, {}, None
    if add_help:
        self.add_argument("-h", "--help", action = "help", help = "show this help message and exit")

def _set_defaults(self, **defaults):
    self._defaults.update(defaults)
    for argument in self._arguments:
        argument.default = defaults.get(argument.dest, argument.default)

def _exit(self, status = 0, message = None):
    _sys.stderr.write(message or "")
    _sys.exit(status)

def _name(argument):
    return "/".join(argument.option_strings) or argument.metavar or (_metavar(argument) if argument.dest == SUPPRESS else argument.dest)

def _convert(parser, argument, text):
    value, error = try_(lambda: (argument.type or str)(text), ArgumentTypeError, TypeError, ValueError)
    if error != None:
        kind = getattr(argument.type, "__name__", repr(argument.type))
        parser.error("argument %s: %s" % (_name(argument), error if isinstance(error, ArgumentTypeError) else "invalid %s value: %r" % (kind, text)))
    return value

def _value(parser, argument, texts):
    values = [_convert(parser, argument, text) for text in texts]
    for text, value in zip(texts, values):
        if argument.choices != None and value not in argument.choices:
            parser.error("argument %s: invalid choice: %r (choose from %s)" % (_name(argument), text, ", ".join([repr(str(choice)) for choice in argument.choices])))
    if argument.nargs in (None, "?"):
        return values[0] if values else argument.const
    return values

def _apply(parser, namespace, seen, argument, texts, flag = ""):
    for rival in argument.exclusive.arguments if argument.exclusive else []:
        if rival in seen and rival != argument:
            parser.error("argument %s: not allowed with argument %s" % (_name(argument), _name(rival)))
    seen.add(argument)
    action, previous = argument.action, getattr(namespace, argument.dest, None)
    value = _value(parser, argument, texts) if action in _WITH_OPERANDS else argument.const
    if action in ("help", "version"):
        print(parser.format_help().rstrip() if action == "help" else value % {"prog": parser.prog})
        parser.exit()
    elif action in ("append", "append_const", "extend"):
        value = list(previous or []) + (list(value) if action == "extend" else [value])
    elif action == "count":
        value = (previous or 0) + 1
    elif action == BooleanOptionalAction:
        value = not flag.startswith("--no-")
    setattr(namespace, argument.dest, value)

def _is_option(text):
    return len(text) > 1 and text[0] == "-" and not text[1:].lstrip(".")[:1].isdigit() and " " not in text.partition("=")[0]

def _find_option(parser, text):
    """Returns the flag that text starts with, or None, and the operand that is joined to it, or None."""
    flag, equals, joined = text.partition("=")
    if flag in parser._options:
        return flag, joined if equals else None
    if text[:2] in parser._options:
        return text[:2], text[2:]
    matches = [known for known in parser._options if parser.allow_abbrev and known.startswith(flag)]
    if len(matches) > 1:
        parser.error("ambiguous option: %s could match %s" % (flag, ", ".join(matches)))
    return matches[0] if matches else None, joined if equals else None

def _bounds(argument, plenty):
    nargs = argument.nargs
    return {None: (1, 1), "?": (0, 1), "*": (0, plenty), "+": (1, plenty)}.get(nargs, (nargs, nargs))

def _take_operands(parser, argument, flag, joined, rest):
    least, most = _bounds(argument, len(rest) + 1)
    if joined != None and most == 0:
        if flag.startswith("--"):
            parser.error("argument %s: ignored explicit argument %r" % (_name(argument), joined))
        rest.insert(0, "-" + joined)
        return []
    texts = [] if joined == None else [joined]
    while joined == None and len(texts) < most and rest and not _is_option(rest[0]):
        texts.append(rest.pop(0))
    if len(texts) < least:
        wanted = {None: "one argument", "+": "at least one argument", 1: "1 argument"}.get(argument.nargs, "%d arguments" % least)
        parser.error("argument %s: expected %s" % (_name(argument), wanted))
    return texts

def _share_out(parser, namespace, seen, texts):
    """Gives each positional argument as many of texts as it takes and the later ones can spare, and returns the rest."""
    waiting = [argument for argument in parser._arguments if not argument.option_strings]
    for i, argument in enumerate(waiting):
        least, most = _bounds(argument, len(texts))
        spare = len(texts) - sum([_bounds(later, 0)[0] for later in waiting[i + 1:]])
        count = max(least, min(most, spare))
        if count > 0 and count <= len(texts):
            _apply(parser, namespace, seen, argument, texts[:count])
            texts = texts[count:]
        elif argument.nargs == "*" and argument.default == None:
            setattr(namespace, argument.dest, [])
    return texts

def _finish(parser, namespace, seen):
    unseen = [argument for argument in parser._arguments if argument not in seen]
    missing = [_name(argument) for argument in unseen if argument.required]
    if missing:
        parser.error("the following arguments are required: " + ", ".join(missing))
    for argument in unseen:
        group = argument.exclusive
        if group and group.required and not seen.intersection(group.arguments):
            parser.error("one of the arguments %s is required" % " ".join(map(_name, group.arguments)))
        if isinstance(argument.default, str) and is_(getattr(namespace, argument.dest, None), argument.default):
            setattr(namespace, argument.dest, _convert(parser, argument, argument.default))

def _add_subparsers(self, dest = SUPPRESS, required = False, help = None, metavar = None, title = None, description = None):
    default = SUPPRESS if dest == SUPPRESS else None
    commands = self.add_argument_group(title).add_argument(dest, nargs = "?", choices = {}, default = default, help = help, metavar = metavar)
    commands.required, self._commands = required, commands

    def add_parser(name, aliases = (), help = None, **options):
        parser = type(self)(**({"prog": self.prog + " " + name} | options))
        commands.choices.update(dict.fromkeys([name] + list(aliases), parser))
        return parser

    commands.add_parser = add_parser
    return commands

def _before_command(parser):
    """How many texts the positional arguments take before a subcommand's name."""
    return sum([_bounds(argument, 0)[0] for argument in parser._arguments if not argument.option_strings])

def _parse_known_args(self, args = None, namespace = None):
    rest = list(_sys.argv[1:] if args == None else args)
    namespace = Namespace() if namespace == None else namespace
    for dest, default in [(argument.dest, argument.default) for argument in self._arguments] + list(self._defaults.items()):
        if not is_(default, SUPPRESS) and not hasattr(namespace, dest):
            setattr(namespace, dest, default)
    seen, positional, handed, unknown = set(), [], [], []
    while rest:
        text = rest.pop(0)
        if text == "--":
            positional, rest = positional + rest, []
        elif not _is_option(text) and self._commands and len(positional) >= _before_command(self):
            positional, handed, rest = positional + [text], rest, []
        elif not _is_option(text):
            positional.append(text)
        else:
            flag, joined = _find_option(self, text)
            if flag == None:
                unknown.append((len(positional), text))
            else:
                argument = self._options[flag]
                _apply(self, namespace, seen, argument, _take_operands(self, argument, flag, joined, rest), flag)
    spare = _share_out(self, namespace, seen, positional)
    unknown += enumerate(spare, len(positional) - len(spare))
    unknown = [text for _, text in sorted(unknown, key = lambda pair: pair[0])]  # as they were given
    if self._commands in seen:
        own, left = self._commands.choices[getattr(namespace, self._commands.dest)].parse_known_args(handed)
        if self._commands.dest == SUPPRESS:
            delattr(namespace, SUPPRESS)
        vars(namespace).update(vars(own))
        unknown += left
    _finish(self, namespace, seen)
    return namespace, unknown

def _parse_args(self, args = None, namespace = None):
    namespace, unknown = self.parse_known_args(args, namespace)
    if unknown:
        self.error("unrecognized arguments: " + " ".join(unknown))
    return namespace

ArgumentParser = class_(
    "ArgumentParser",
    _Group,
    __init__ = _parser_init,
    set_defaults = _set_defaults,
    parse_args = _parse_args,
    parse_known_args = _parse_known_args,
    format_usage = _format_usage,
    format_help = _format_help,
    print_usage = lambda self, file = None: print(self.format_usage(), end = "", file = file),
    print_help = lambda self, file = None: print(self.format_help(), end = "", file = file),
    exit = _exit,
    error = lambda self, message: self.exit(2, "%s%s: error: %s\n" % (self.format_usage(), self.prog, message)),
    add_subparsers = _add_subparsers,
)

def FileType(mode = "r", encoding = None):
    return lambda name: (_sys.stdin if "r" in mode else _sys.stdout) if name == "-" else open(name, mode, encoding = encoding)
