"""Text in any script, from a string to pixels.

`formats.text` cuts a text into rows and shapes each into placed glyphs. Here `glyphs` paints those, and a `Block`
stacks the rows. `panels` draws blocks on the GPU, for `captions`, `labels` and `bubbles`; `layout` keeps the bubbles
apart.
"""

from stickstage.formats.text.direction import rows_of
from stickstage.formats.text.shaping import width_em
from stickstage.formats.text.wrapping import LEADING, wrap
from stickstage.services.renderer.text.blocks import Block, Halo, fitted

__all__ = ["LEADING", "Block", "Halo", "fitted", "rows_of", "width_em", "wrap"]
