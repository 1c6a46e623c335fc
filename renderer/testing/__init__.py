"""Picture tests: a comparison that forgives drivers and catches faults, and the pytest plugin built on it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
