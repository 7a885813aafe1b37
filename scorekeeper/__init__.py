"""A scorekeeper and referee for Contract Rummy and its variants."""

__version__ = "1.0.0"
