"""The default method and each published one. A new method is a module here and a name in `METHODS`."""

from importlib import import_module
from typing import TYPE_CHECKING

from conceptsum.errors import OptionError

if TYPE_CHECKING:
    from conceptsum.methods.base import Method, Settings

# Each name's module, and the function in it that follows the convention in `base`.
METHODS = {
    "default": "default:prepare",
}


def prepare_method(name: str, settings: "Settings") -> "Method":
    """Import the method with this name, and let it load what it needs."""
    if name not in METHODS:
        raise OptionError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    module, function = METHODS[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), function)(settings)
