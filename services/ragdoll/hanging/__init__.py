"""One who catches a ledge leaves the physics space, swings from its hands, and pulls itself up.

Places are from the ledge's corner, with x ahead for one who faces it. It ends in a squat on top, and gets up from that.

catches    who catches which ledge, and each tick from then on
state      what is kept of that
swinging   the hip on its arms, and the legs under it
keys       the clips of pulling up, as one curve
posing     the side view that those two make
"""
