"""The actions that ask for a stunt outright: `climbing`, `hanging`, and `tumbling` for rolls and flips."""
