"""What actions read and change, all through the `blackboard`: queues, clips, props, sounds, shots and footprints."""
