"""What actions have done to texts, lists, numbers and charts."""

from stickstage.protocol.scene.graphics import Change
from stickstage.protocol.tables import Table

CHANGES: Table[Change] = Table("graphic_changes", Change)  # the action runner's, by prop
