"""How walkers get round furniture and one another, as seen from above.

Whenever a walker is about to plan a step, `crowd` finds the `places` at which it can end, the `detours` that lead there
past any footprints, and its `neighbours`. `headings` then chooses the direction and the speed of that step, by
comparing `courses`. `inputs` has what the action runner tells it, and `state` the records that it works on.
"""
