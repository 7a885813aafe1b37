"""`scorekeeper play`: the prompt that stays open for a whole evening."""
