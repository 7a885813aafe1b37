"""Rules files: the presets, house rules, and the rules in plain words."""
