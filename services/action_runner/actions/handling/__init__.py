"""Actions on things that have weight, that fly, or that are used up. `state.holds` makes the palms meet them.

carrying                    `carry`: `lifting` has its two halves for a prop, and `cradling` for a person
dragging                    `drag`, for a prop or a body
catching, eating, pouring   an action each
loads, destinations         what can be moved, and where it goes
bodies                      taking hold of one who is down
upkeep                      what goes on between actions, such as a person who is still being carried
"""
