"""The few words that change whether, of whom or on whose word a sentence asserts what it says."""

import re


def any_of(*alternatives: str) -> re.Pattern[str]:
    """Whole words or phrases, in any letter case."""
    return re.compile(rf"\b(?:{'|'.join(alternatives)})\b", re.IGNORECASE)


NEGATION = (
    r"not|no|never|none|nothing|nobody|neither|nor|without|cannot|\w{2,6}n['’]t"
    r"|nichts?|kein(?:e[mnrs]?)?|nie|ohne|nunca|ning[uú]na?|sin|pas|jamais|aucune?|sans"
)
HEDGE = (
    r"(?-i:may)|might|could|would|should|possibl[ey]|probabl[ey]|perhaps|(?:un)?likely|apparently"
    r"|seem\w{0,5}|appear\w{0,3}|reportedly|supposedly|purported\w{0,2}|if|unless|whether"
)
DOUBT = (
    r"alleg\w{1,7}|accus\w{1,7}|rumou?r\w{0,2}|false(?:ly)?|myths?|incorrect(?:ly)?|wrongly"
    r"|mistaken(?:ly)?|un(?:verified|confirmed|true)|misconceptions?|hypothetical"
    r"|gerüchte?|myth(?:os|en|es?)|vorw[uü]rfe?|rumores|mitos?|acusaci\w+|rumeurs?|allégations?"
)
ATTRIBUTION = (
    rf"{DOUBT}|claim(?:s|ed|ing)?|according|says?|said|stat(?:es|ed|ing) that|report(?:s|ed)?"
    r"|argu(?:es?|ed)|assert\w{0,3}|believ(?:es?|ed)|suggest\w{0,3}|den(?:y|ies|ied)"
    r"|complain(?:s|ed)?|contend\w{0,2}|suspect\w{0,2}|expect\w{0,2}"
    r"|wr(?:ote|ites)|told|testified"
)
QUALIFIER = any_of(NEGATION, HEDGE, ATTRIBUTION)
POINTING = ("the", "this", "these", "that", "it", "its", "they", "their")
ANY_COMPANY = "company|firm|business|corporation|organi[sz]ation|establishment"
OTHER_BUSINESS = re.compile(
    rf"(?:\b(?:an?|another|its)|['’]s) (?:[\w-]+ ){{0,3}}"
    rf"(?:{ANY_COMPANY}|competitor|rival|subsidiary|supplier|partner|parent|affiliate|owner)\b"
)
