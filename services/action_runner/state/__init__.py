"""What actions read and change, all through the `blackboard`: queues, clips, props, sounds, shots and footprints.

`ongoing` has what lasts beyond the tick of its order, such as a ride or a climb.
"""
