"""The part of the OpenPandora's built-in profile that recordings need too."""

from engine_plugin.components.names.controls import PadButton

FAMILY = "pandora"
# In PadButton's order, as far as the triggers.
LABELS: dict[str, str] = dict(
    zip(PadButton, "X,B,A,Y,Select,Pandora,Start,Left Nub,Right Nub,L,R,L2,R2".split(","), strict=False)
)
