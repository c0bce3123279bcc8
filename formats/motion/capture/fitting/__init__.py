"""Fits a performer to a clip's terms, in every frame, as `channels`.

`trunk` gives the hip's heading, the spine and the head, `arms` the hands, and `legs` the hip and the feet, which turn
as `feet` says and stay where `contacts` finds them planted. `angles` has the arithmetic that these share. `reduction`
then chooses the frames that need keys.
"""
