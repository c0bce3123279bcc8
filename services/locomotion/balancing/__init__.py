"""How an actor who is pushed keeps its feet. `kinematics.balance` has decided already that it does.

state      what is kept of that between ticks, and how a tick's pushes are added to it
upsets     one tick of all that follows
flinches   bends the body where a push lands
steps      plans a stagger: steps to where the weight is going, until it is caught
obstacles  finds the wall or the edge that a stagger is heading for
legs       plays those steps
posture    what the trunk and the arms do meanwhile
hands      wheels the arms at an edge, and puts the hands on a wall
grabs      has one who falls past a ledge try for it
"""
