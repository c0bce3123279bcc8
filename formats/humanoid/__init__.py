"""Finds a person's joints in someone else's skeleton: a motion capture's, a glTF animation's or a kit's.

`names` reads what the joints are called, `shape` goes by how they branch and how long the bones are, and `mapping` asks
both.
"""
