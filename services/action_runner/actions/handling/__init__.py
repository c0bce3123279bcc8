"""Actions on things that have weight, that fly, or that are used up. `state.holds` makes the palms meet them.

carrying             `carry`, whose two halves are in `lifting` for a prop and in `cradling` for a person
dragging             `drag`
loads, destinations  what can be moved, and where it goes
bodies, burdens      one who is down and in another's grip, and one who is in another's arms
catching, flights    `catch`, and where a thrown prop can be met
eating, pouring      `eat` and `pour`, for which `fetching` gets the food or the vessel
upkeep               what goes on between actions, such as a person who is still being carried
"""
