"""The renderer: turns the stage into pictures, videos and pose data.

`service` takes the ops, and `recording` turns ticks into frames. Each frame starts as a Moment (`state`), is drawn by
`flat`, `solid` and `text` through `gl`, in a look from `themed`, and is written by `encode`, with its sound from
`audio`. `review` and `pose_data` make other things of the same Moments.
"""
