"""Prints each public name of the package, and each way in which an argument may be given to it."""

import inspect

import forcelab as fl

# Forcelab makes the objects of the other classes, so their constructors are not public.
MADE_BY_USERS = (fl.Vec, fl.Coordinates)


def print_arguments(name, function):
    arguments = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    for place, argument in enumerate(arguments, start=1):
        if argument.kind in (argument.POSITIONAL_ONLY, argument.POSITIONAL_OR_KEYWORD):
            named = f" or as {argument.name}" if argument.kind == argument.POSITIONAL_OR_KEYWORD else ""
            print(f"{name} takes argument {place} by its place{named}")
        elif argument.kind == argument.KEYWORD_ONLY:
            print(f"{name} takes {argument.name}")
        if argument.default is not argument.empty:
            print(f"{name} has the default {argument.name}={argument.default!r}")


for name in fl.__all__:
    thing = getattr(fl, name)
    print(name)
    if inspect.isfunction(thing) or thing in MADE_BY_USERS:
        print_arguments(name, thing)
    if inspect.isclass(thing) and not issubclass(thing, Exception):
        for member in {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}:
            if not member.startswith("_"):
                print(f"{name}.{member}")
                if inspect.isfunction(getattr(thing, member, None)):
                    print_arguments(f"{name}.{member}", getattr(thing, member))
