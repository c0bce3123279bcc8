"""What a style, a mood and a load make of the way that an actor walks and stands.

`table` has a row for each that is known, and `mixing` lays an actor's own over one another.
"""
