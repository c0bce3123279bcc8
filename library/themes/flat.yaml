# Flat colours under a pale sky: everything as its own file has it.
version: 1
outline: none
