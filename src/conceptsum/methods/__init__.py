"""The default method and each published one. A new method is a module here and a name in `METHODS`."""

from importlib import import_module
from numbers import Integral
from typing import TYPE_CHECKING

from conceptsum.errors import OptionError

if TYPE_CHECKING:
    from conceptsum.methods.base import Method, Settings

# Each name's module, and the function in it that follows the convention in `base`.
METHODS = {
    "default": "default:prepare",
    "concepts": "concepts:prepare",
    "topics": "topics:prepare",
    "mreg": "mreg:prepare",
    "embdist": "embdist:prepare",
    "docemb": "docemb:prepare",
    "senemb": "senemb:prepare",
    "csrsum": "csrsum:prepare",
    "qsrsum": "qsrsum:prepare",
    "rasr": "rasr:prepare",
    "lead": "lead:prepare",
}
# The settings that only some methods read. The default always has its noise filter.
_READERS = {
    "model": ("default", "topics", "csrsum", "qsrsum", "rasr"),
    "noise_filter": tuple(METHODS)[1:],
    "scaling": ("embdist",),
    "vectors": ("embdist", "docemb", "senemb"),
    "background": ("topics",),
    "clusters": ("mreg",),
}


def check_seed(seed: object) -> None:
    """Refuse a seed that NumPy, gensim or PyTorch would."""
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**32:
        raise OptionError(f"the seed must be a whole number from 0 to {2**32 - 1}, not {seed!r}")


def prepare_method(name: str, settings: "Settings") -> "Method":
    """Import the method with this name, and let it load what it needs."""
    if name not in METHODS:
        raise OptionError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    check_seed(settings.seed)
    for option, readers in _READERS.items():
        if getattr(settings, option) is not None and name not in readers:
            raise OptionError(
                f"the {option.replace('_', ' ')} option is for {', '.join(readers)}, not for {name}"
            )
    module, function = METHODS[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), function)(settings)
