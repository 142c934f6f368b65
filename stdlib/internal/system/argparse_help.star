"""The usage and help texts of argparse, laid out for 80 columns."""

SUPPRESS = "==SUPPRESS=="

HelpFormatter = class_("HelpFormatter")
ArgumentDefaultsHelpFormatter = class_("ArgumentDefaultsHelpFormatter", HelpFormatter)
RawDescriptionHelpFormatter = class_("RawDescriptionHelpFormatter", HelpFormatter)
RawTextHelpFormatter = class_("RawTextHelpFormatter", RawDescriptionHelpFormatter)

_WIDTH = 78
_HELP_COLUMN = 24

def _wrap(words, width):
    lines = []
    for word in words:
        if lines and len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines

def _metavar(argument):
    if argument.metavar != None:
        return " ".join(argument.metavar) if isinstance(argument.metavar, tuple) else argument.metavar
    if argument.choices != None:
        return "{%s}" % ",".join(map(str, argument.choices))
    return argument.dest.upper() if argument.option_strings else argument.dest

def _operands(argument):
    name = _metavar(argument)
    if isinstance(argument.nargs, int) and not isinstance(argument.metavar, tuple):
        return " ".join([name] * argument.nargs)
    return {"?": "[{0}]", "*": "[{0} ...]", "+": "{0} [{0} ...]"}.get(argument.nargs, "{0}").format(name)

def _usage_of(argument):
    if hasattr(argument, "add_parser"):
        return _metavar(argument) + " ..."
    if not argument.option_strings:
        return _operands(argument)
    flags = " | ".join(argument.option_strings) if argument.action == BooleanOptionalAction else argument.option_strings[0]
    return (flags + " " + _operands(argument)).strip()

def _usage_parts(arguments):
    parts = []
    for argument in arguments:
        group = argument.exclusive
        if group == None:
            parts.append(_usage_of(argument) if argument.required or not argument.option_strings else "[%s]" % _usage_of(argument))
        elif is_(argument, group.arguments[0]):
            parts.append(("(%s)" if group.required else "[%s]") % " | ".join(map(_usage_of, group.arguments)))
    return parts

def _format_usage(self):
    if self.usage != None:
        return "usage: %s\n" % (self.usage % {"prog": self.prog})
    shown = [argument for argument in self._arguments if argument.help != SUPPRESS]
    options = _usage_parts([argument for argument in shown if argument.option_strings])
    positionals = _usage_parts([argument for argument in shown if not argument.option_strings])
    head = "usage: %s " % self.prog
    lines = _wrap(options + positionals, _WIDTH - len(head))
    if len(lines) > 1:
        lines = _wrap(options, _WIDTH - len(head)) + _wrap(positionals, _WIDTH - len(head))
    return (head + ("\n" + " " * len(head)).join(lines)).rstrip() + "\n"

def _invocation(argument):
    if not argument.option_strings:
        return _metavar(argument)
    return (", ".join(argument.option_strings) + " " + _operands(argument)).strip()

def _entry(parser, argument, column):
    text = argument.help or ""
    has_default = argument.default != SUPPRESS and (argument.option_strings or argument.nargs in ("?", "*"))
    if text and has_default and "%(default)" not in text and issubclass(parser.formatter_class, ArgumentDefaultsHelpFormatter):
        text += " (default: %(default)s)"
    text = text % (vars(argument) | {"prog": parser.prog})
    lines = text.splitlines() if issubclass(parser.formatter_class, RawTextHelpFormatter) else _wrap(text.split(), _WIDTH - column)
    lines = [" " * column + line for line in lines]
    head = "  " + _invocation(argument)
    if lines and len(head) + 2 <= column:
        return "\n".join([head + lines[0][len(head):]] + lines[1:])
    return "\n".join([head] + lines)

def _paragraph(parser, text):
    if not text or issubclass(parser.formatter_class, RawDescriptionHelpFormatter):
        return text
    return "\n".join(_wrap(text.split(), _WIDTH))

def _format_help(self):
    shown = [argument for argument in self._arguments if argument.help != SUPPRESS]
    column = min(max([len(_invocation(argument)) for argument in shown], default = 0) + 4, _HELP_COLUMN)
    sections = {"positional arguments": [], "options": []}
    for argument in shown:
        sections.setdefault(argument.section, []).append(_entry(self, argument, column))
    blocks = [self.format_usage(), _paragraph(self, self.description)]
    blocks += ["\n".join([title + ":"] + entries) for title, entries in sections.items() if entries]
    blocks.append(_paragraph(self, self.epilog))
    return "\n\n".join([block.strip("\n") for block in blocks if block]) + "\n"

