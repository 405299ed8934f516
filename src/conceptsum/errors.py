"""Every error that the library raises on purpose. Each message is one line that names the cause."""


class ConceptsumError(Exception):
    """The base class of all conceptsum errors."""


class InputError(ConceptsumError):
    """A document, corpus or other input file is missing, unreadable, empty or past a limit."""


class OptionError(ConceptsumError, ValueError):
    """An option has a value that cannot be used."""


class BudgetError(OptionError):
    """No summary can meet the budget."""


class OutputError(ConceptsumError):
    """A result could not be written."""


class StoreError(ConceptsumError):
    """The concept store is damaged, foreign, too new, or cannot be written."""


class UnknownConceptError(ConceptsumError, LookupError):
    """No concept has the title or alias that was asked for."""


class NetworkError(ConceptsumError):
    """A wiki could not be reached, or gave a reply that cannot be used."""


class ModelError(ConceptsumError):
    """A model file is damaged, too new, or made for another method."""


class MissingExtraError(ConceptsumError, ImportError):
    """An optional dependency is needed and not installed."""
