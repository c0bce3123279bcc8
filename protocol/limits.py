"""Sizes beyond which input is refused. Below them, cost grows no faster than the work."""

MIB = 1024 * 1024

FILE_BYTES = 16 * MIB
MESSAGE_BYTES = 16 * MIB
PIECE_BYTES = 4 * MIB  # a larger file is uploaded or downloaded in several
ASSET_BYTES = 256 * MIB
ALL_ASSETS_BYTES = 1024 * MIB
ASSETS = 10_000
NAME_CHARACTERS = 256
NESTING = 64
NODES = 2_000_000
ACTORS = 20_000
PROPS = 5_000
PROP_GENERATIONS = 16  # of groups in groups, and props attached to attached ones
QUEUED_ACTIONS = 10_000
FIGURE_POINTS = 200_000
FIGURE_SPRINGS = 8
SPRING_POINTS = 6
RENDER_SECONDS = 4 * 60 * 60
FRAME_SIDE_PX = 4096
LINE_CHARACTERS = 2000
COORDINATE_M = 100_000.0
PUSH_M_S = 60.0
RULE_FIRINGS = 100  # for one actor in one tick
NEAREST_DEPTH_M, FURTHEST_DEPTH_M = 3, 100  # in front of the front line, and behind it
AMOUNT = 1e15  # either side of zero, in a counter or a chart
CHART_LABELS, CHART_SERIES = 1000, 12
LIST_ITEMS = 100
TIMER_SECONDS = 100 * 60 * 60
