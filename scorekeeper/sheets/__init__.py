"""Games as files for other programs: export in each format, and import."""
