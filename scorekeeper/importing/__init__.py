"""Files as games, and what each is to the games already stored."""
