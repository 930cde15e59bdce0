"""What each family of pads prints on its buttons."""

from engine_plugin.components.devices.controls import PadButton

# In PadButton's order, as far as the triggers.
_PRINTED = {
    "xbox": "A,B,X,Y,View,Xbox,Menu,LS,RS,LB,RB,LT,RT",
    "playstation": "Cross,Circle,Square,Triangle,Share,PS,Options,L3,R3,L1,R1,L2,R2",
    "nintendo": "B,A,Y,X,Minus,Home,Plus,L Stick,R Stick,L,R,ZL,ZR",
    "": "A,B,X,Y,Back,Guide,Start,LS,RS,LB,RB,LT,RT",
}
_LABELS = {family: dict(zip(PadButton, labels.split(","), strict=False)) for family, labels in _PRINTED.items()}
_VENDORS = {0x045E: "xbox", 0x054C: "playstation", 0x057E: "nintendo"}
_NAME_WORDS = {
    "xbox": ("xbox one", "xbox series", "xbox wireless"),
    "playstation": ("playstation", "dualshock", "dualsense", "ps2", "ps3", "ps4", "ps5"),
    "nintendo": ("nintendo", "switch", "joy-con", "snes", "sn30", "sf30", "sfc30", "nes30"),
}
PANDORA_FAMILY = "pandora"
# In PadButton's order, as far as the triggers.
PANDORA_LABELS: dict[str, str] = dict(
    zip(PadButton, "X,B,A,Y,Select,Pandora,Start,Left Nub,Right Nub,L,R,L2,R2".split(","), strict=False)
)


def family_of(vendor: int, name: str) -> str:
    """Tell a pad's family from its maker or its name, or give "" for the common A, B, X, Y."""
    name = name.lower()
    if "360" in name:  # it has Back and Start, where later Xbox pads have View and Menu
        return ""
    named = (family for family, words in _NAME_WORDS.items() if any(word in name for word in words))
    return _VENDORS.get(vendor) or next(named, "")


def button_label(family: str, button: PadButton) -> str:
    """The print on one button, or a plain name for those that have none."""
    printed = _LABELS.get(family, _LABELS[""]).get(button)
    return printed or button.name.replace("_", " ").title().replace("Dpad", "D-pad")
