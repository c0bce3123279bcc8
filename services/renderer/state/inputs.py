"""The columns and tables that the renderer reads."""

from stickstage.protocol import columns, figure, film_time, tables
from stickstage.protocol.records import (
    acting,
    bodies,
    doors,
    effects,
    graphics,
    holds,
    landmarks,
    mounts,
    platforms,
    skeletons,
    sound,
    tweens,
    vehicles,
)

# Columns that are interpolated between two ticks.
INTERPOLATED = (
    columns.BODY,
    columns.ROTATIONS,
    columns.YAW,
    columns.DEPTH,
    columns.JOINTS,
    columns.ROOT,
    columns.MARKERS,
    columns.FACE,
    columns.EXPRESSION,
    figure.SWING,
)

# And those that keep the earlier tick's value.
STEPPED = (
    columns.HEIGHT,
    columns.FACING,
    columns.HAND_SHAPES,
    columns.STATE,
    columns.BONE_LENGTH,
    columns.BONE_RADIUS,
    columns.HEAD_CENTRE,
    columns.SEED,
    columns.MOOD,
    columns.MOOD_BEFORE,
    columns.MOOD_STRENGTH,
    columns.GAZE,
    columns.GAZE_DEPTH,
    columns.GAZING,
    columns.PROBES,
    columns.PROXIED,
)

TABLES = (
    tables.SETTINGS,
    tables.ASSETS,
    tables.TERRAIN,
    tables.CAST,
    tables.FIGURES,
    skeletons.SKELETONS,
    tables.PROPS,
    acting.PROP_POSES,
    tables.SPEECH,
    tables.ROUTES,
    tables.CAMERA,
    tables.REEL,
    sound.SOUNDS,
)
OPTIONAL_TABLES = (
    platforms.PLATFORMS,
    vehicles.VEHICLES,
    mounts.ASTRIDE,
    tweens.TWEENS,
    tweens.PENS,
    bodies.SKINS,
    bodies.SKIN_POSES,
    landmarks.LANDMARKS,
    graphics.CHANGES,
    holds.POURS,
    holds.PORTIONS,
    sound.VOICED,
    film_time.SLOW_MOTION,
    doors.OPENINGS,
    doors.PRESENCES,
    effects.IMPACTS,
    effects.HIT_STOPS,
    effects.SMEARS,
    effects.STOPPED_SKINS,
)
