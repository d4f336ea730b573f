"""The small words that give a sentence its logic, and the names of units."""

from enum import Enum, auto

from grading.scoring.stop_words import NEGATIONS


class WordRole(Enum):
    TERM = auto()  # carries meaning
    NUMBER = auto()
    SYMBOL = auto()
    FILLER = auto()  # an article, a pronoun or an auxiliary
    LINK = auto()  # says who does what to whom: "from", "into", "of"
    THAN = auto()
    BY = auto()
    NOT = auto()
    YES = auto()
    IF = auto()
    BECAUSE = auto()
    AND = auto()  # or a comma
    OR = auto()
    STOP = auto()  # the end of a sentence, or "but"

    __hash__ = object.__hash__  # Enum's own is written in Python, and slow


def _roles(**words: str) -> dict[str, WordRole]:
    return {word: WordRole[role] for role, listed in words.items() for word in listed.split()}


_ROLES = {
    "en": _roles(
        NOT="cannot unable lack lacks lacking untrue hardly rarely seldom",
        YES="yes yeah",
        LINK="of to into from in on at for with through around",
        THAN="than",
        BY="by",
        IF="if unless otherwise when whenever until",
        BECAUSE="because since so therefore thus hence",
        AND="and while which",
        OR="or maybe perhaps possibly alternatively",
        STOP="but however although though whereas",
        FILLER="either both its im think believe guess answer much really actually could may might must",
    ),
    "fr": _roles(
        NOT="guère nullement incapable",
        YES="oui",
        LINK="de du des d à au aux en dans sur vers pour avec autour",
        THAN="que qu",
        BY="par",
        IF="si sinon quand lorsque",
        BECAUSE="car parce puisque donc",
        AND="et puis qui tandis",
        OR="ou voire",
        STOP="mais cependant pourtant",
        FILLER="c j l m n s t pense crois réponse bien",
    ),
    "id": _roles(
        NOT="nggak gak ga enggak tdk tiada bukanlah tidaklah",
        YES="ya iya",
        LINK="di ke kepada pada untuk menjadi terhadap",
        THAN="daripada dari dibanding dibandingkan",
        BY="oleh",
        IF="jika kalau apabila bila ketika saat",
        BECAUSE="karena sebab sehingga maka",
        AND="dan serta sedangkan",
        OR="atau ataupun mungkin",
        STOP="tetapi tapi namun melainkan",
        FILLER="yg ada jawaban jawabannya",
    ),
    "ar": _roles(NOT="لا ليس ليست لم لن غير بدون", YES="نعم", OR="أو او"),
    "de": _roles(
        NOT="nicht kein keine keinen keiner keinem nie niemals nein ohne", YES="ja", AND="und", OR="oder"
    ),
    "es": _roles(NOT="no nunca jamás ni ningún ninguna ninguno sin", YES="sí", AND="y", OR="o"),
    "hi": _roles(NOT="नहीं न बिना", AND="और", OR="या"),
    "it": _roles(NOT="non no mai nessun nessuno nessuna senza", YES="sì", AND="e", OR="o oppure"),
    "nl": _roles(NOT="niet geen nooit nee zonder", YES="ja", AND="en", OR="of"),
    "pl": _roles(NOT="nie nigdy bez", AND="i oraz", OR="lub albo"),
    "pt": _roles(NOT="não nao nunca jamais nem nenhum nenhuma sem", YES="sim", AND="e", OR="ou"),
    "ru": _roles(NOT="не нет ни никогда без", YES="да", AND="и", OR="или"),
    "sv": _roles(NOT="inte ej ingen inget inga aldrig", AND="och", OR="eller"),
    "tr": _roles(NOT="değil değildir yok yoktur asla hayır", AND="ve", OR="veya"),
    "vi": _roles(NOT="không chưa chẳng", AND="và", OR="hoặc"),
    "zh": _roles(NOT="不 没 沒 无 無 非 未", AND="和", OR="或"),
}
ROLES = {
    language: roles | dict.fromkeys(NEGATIONS.get(language, ()), WordRole.NOT)
    for language, roles in _ROLES.items()
}

# Phrases that say something simpler: a hint that is quick to look for, the pattern, and the plain form.
PHRASES = {
    "en": [
        (" that", r"\b(?:false|wrong|incorrect|a myth) (?:to say )?that\b", "not"),
        ("not t", r"\bnot (?:true|the case) that\b", "not"),
        ("thing ", r"\b(?:any|every)thing (?:but|except)\b", "not"),
        ("not ", r"\bnot (?:only|just)(?=[^.]{0,120}\b(?:but|also)\b)", ""),
        ("whether", r"(\bwhether\b[^.]{0,120}?) or not\b", r"\1"),
        (" is ", r" is (?:not true|not the case|a myth)\b(?= *(?:\.|$))", " not"),
        (" from ", r"\b(?:stop|prevent|keep)\w* ([\w ]{1,40}) from (?=\w+ing\b)", r"\1 not "),
        ("no ", r"\bno matter\b|(?<=\bno )longer\b", ""),
        ("fail", r"\bfail(?:s|ed|ing)? to\b", "not"),
        ("d and ", r"\b(hundred|thousand) and\b", r"\1"),
        ("non-", r"\bnon-", "non"),
    ],
    "fr": [
        ("faux", r"\bfaux (?:de dire )?qu[e'’]", ", pas "),
        ("vrai", r"\bpas vrai qu[e'’]", ", pas "),
        ("seulement", r"\b(?:non|pas) seulement\b", ""),
        (" plus", r"\b(n[e'’] ?\w+) plus\b", r"\1 pas"),
        ("-être", r"\bpeut-être\b", "ou"),
        (" et ", r"(?<=te|gt) et (?=un|onze)", " "),
        ("00", r"(?<=\d)\s(?=\d00\b)", ""),
    ],
    "id": [
        ("bahwa", r"\b(?:tidak benar|salah) bahwa\b", "tidak"),
        ("hanya", r"\b(?:tidak|bukan) hanya\b", ""),
        (" oleh", r"\b(di\w+) oleh\b", r"\1"),
    ],
    "zh": [
        ("", "(?<=[没沒])有|(?<=不)[会會能]|(?<=[无無])法|(?<=或)者", ""),  # the second half of a small word
        ("分之", "百分之", "%"),
    ],
}

ELIDED = frozenset("cdjlmnst")

# Relations that hold both ways, so that their two sides may change places.
MUTUAL = """
    equal same different similar connect separate between times multiply add touch meet react
    combine mix contact attract repel marry border call mean stand proportional
    égal même différent entre fois relier séparer multiplier réagir appeler signifier
    sama beda antara kali hubung pisah sebut arti = == + * & ↔"""

# Small words that can turn a sentence round, so that answers with and without one are not grouped.
TURNING_LINKS = frozenset("from out off against or while contre vers sous ou dari atau".split())  # noqa: SIM905

# A question that holds one of these asks for a sequence.
SEQUENCE = "order sequence ordre séquence urutan urutkan berurutan"

# Each unit, by its symbol and its names.
_UNITS = """
    m metre meter mètre; km kilometre kilometer kilomètre; cm centimetre centimeter centimètre sentimeter
    mm millimetre millimeter millimètre milimeter; nm nanometre nanometer; mi mile; ft foot feet; inch inches
    g gram gramme; kg kilogram kilogramme kilo; mg milligram milligramme; lb pound; ton tonne
    l litre liter; ml millilitre milliliter; s sec second seconde detik; ms millisecond; min minute menit
    h hr hour heure jam; day jour hari; week semaine minggu; month mois bulan; year année tahun
    c celsius celcius centigrade; f fahrenheit; k kelvin; n newton; j joule; kj kilojoule; cal calorie kalori
    kcal kilocalorie; w watt; kw kilowatt; mw megawatt; mW milliwatt; kwh; v volt; kv kilovolt; mV millivolt
    amp ampere ampère; mA milliamp; ω ohm; hz hertz; khz kilohertz; mhz megahertz; ghz gigahertz; pa pascal
    kpa; mol mole; bit; byte octet; kb kilobyte; mb megabyte; gb gigabyte; Mb megabit; Gb gigabit; mph
    rad radian; % percent pourcent persen"""
UNITS = {
    name: names.split()[0]
    for names in _UNITS.replace("\n", ";").split(";")
    for written in names.split()
    for name in (written, f"{written}s")[: 1 + (len(written) > 2)]
}
