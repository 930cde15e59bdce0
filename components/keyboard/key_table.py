"""Each key's codes, and what it types on a US board."""

from string import ascii_lowercase, ascii_uppercase

from .keys import Key

# Each key and the kernel's code for it. A bare number is the next key's USB usage, which is SDL's scancode.
_CODES = """
4 a:30 b:48 c:46 d:32 e:18 f:33 g:34 h:35 i:23 j:36 k:37 l:38 m:50 n:49 o:24 p:25 q:16 r:19 s:31 t:20 u:22 v:47 w:17
x:45 y:21 z:44 digit_1:2 digit_2:3 digit_3:4 digit_4:5 digit_5:6 digit_6:7 digit_7:8 digit_8:9 digit_9:10 digit_0:11
40 enter:28 escape:1 backspace:14 tab:15 space:57 minus:12 equal:13 left_bracket:26 right_bracket:27 backslash:43
51 semicolon:39 apostrophe:40 grave:41 comma:51 period:52 slash:53 caps_lock:58
58 f1:59 f2:60 f3:61 f4:62 f5:63 f6:64 f7:65 f8:66 f9:67 f10:68 f11:87 f12:88 print_screen:99 scroll_lock:70 pause:119
73 insert:110 home:102 page_up:104 delete:111 end:107 page_down:109 right:106 left:105 down:108 up:103
83 num_lock:69 numpad_divide:98 numpad_multiply:55 numpad_minus:74 numpad_plus:78 numpad_enter:96 numpad_1:79
numpad_2:80 numpad_3:81 numpad_4:75 numpad_5:76 numpad_6:77 numpad_7:71 numpad_8:72 numpad_9:73 numpad_0:82
99 numpad_period:83 iso_backslash:86 menu:127 103 numpad_equal:117
104 f13:183 f14:184 f15:185 f16:186 f17:187 f18:188 f19:189 f20:190 f21:191 f22:192 f23:193 f24:194
127 mute:113 volume_up:115 volume_down:114 133 numpad_comma:121 135 ro:89 kana:93 yen:124 convert:92 non_convert:94
144 hangul:122 hanja:123
224 left_ctrl:29 left_shift:42 left_alt:56 left_super:125 right_ctrl:97 right_shift:54 right_alt:100 right_super:126
"""


def numbered(table: str) -> dict[int, str]:
    """Number a table's words one after another. A word that is itself a number gives the next word that number."""
    words, number = {}, 0
    for word in table.split():
        if word[0].isdigit():
            number = int(word, 0)
        else:
            words[number], number = word, number + 1
    return words


_ROWS = {usage: word.upper().split(":") for usage, word in numbered(_CODES).items()}
BY_KERNEL_CODE = {int(code): Key[name] for name, code in _ROWS.values()}
BY_USB_USAGE = {usage: Key[name] for usage, (name, _) in _ROWS.items()} | {50: Key.BACKSLASH}  # 50 is ISO's variant

# What the keys type without and with Shift, in the order of their usages.
_TYPING = [BY_USB_USAGE[usage] for usage in (*range(4, 40), *range(44, 50), *range(51, 57))]
_PLAIN, _SHIFTED = ascii_lowercase + "1234567890 -=[]\\;'`,./", ascii_uppercase + '!@#$%^&*() _+{}|:"~<>?'
US_CHARACTERS = {key: plain + shifted for key, plain, shifted in zip(_TYPING, _PLAIN, _SHIFTED, strict=True)}
_SIGNS = {"DIVIDE": "/", "MULTIPLY": "*", "MINUS": "-", "PLUS": "+", "PERIOD": ".", "EQUAL": "=", "COMMA": ","}
NUMPAD_CHARACTERS = {Key[f"NUMPAD_{name}"]: _SIGNS.get(name, name) for name in (*"0123456789", *_SIGNS)}


def key_label(character: str) -> str:
    """What is printed on the key that types this character: its capital, unless that is longer (ß)."""
    return character.upper() if len(character.upper()) == 1 else character
