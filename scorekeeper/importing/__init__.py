"""Imports. A file goes through `source`, and a score sheet then through `layout` and `scores`."""
