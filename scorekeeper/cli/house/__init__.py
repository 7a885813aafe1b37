"""House rules by question and answer."""
