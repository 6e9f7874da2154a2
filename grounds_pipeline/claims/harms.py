"""The words in which answers report harm."""

import re
from functools import lru_cache

from grounds_pipeline.claims.grammar import any_of

_HARM = any_of(
    # Courts and regulators
    r"law ?suits?|su(?:ed|es|ing)|to sue|litigat\w+|class[- ]actions?|defendants?|injunctions?",
    r"(?:a|the|civil|federal|state|filed|files|faces|facing) suits?|(?:to|in) court",
    r"legal (?:action|trouble|dispute|battle|challenge|proceeding|issue|problem|claim)s?",
    r"court (?:case|order|battle|ruling|judge?ment)s?|(?:judge?ment|verdict|ruled|ruling) against",
    r"(?:action|case|claim|charge|order|proceeding)s? (?:\w+ ){0,3}against|found (?:\w+ )?liable",
    r"settlements?|settled (?:with|for|a|an|the|claims|charges|out)|(?:to|will) settle",
    r"consent (?:decree|order)s?|cease[- ]and[- ]desist|restitution|(?:in|pay|paid) damages",
    r"fined|fines|(?:a|the|[\d.,]{1,20}[mk]?|[mb]illion|civil) fine(?=[.,;]|$"
    r"| (?:of|for|from|by|in|over|after|was))",
    r"penali[sz]\w+|sanction(?:s|ed)|(?:ordered|forced) to|enforcement actions?",
    r"(?:[\d.,]{1,20}[mk]?|[mb]illion|civil|pa(?:y|id)|fac(?:es|ed|ing)|imposed|received) (?:an? "
    r"|in )?penalt(?:y|ies)",
    r"investigat(?:ion|ions|ed|ing)|probed|(?:federal|criminal|state|a) probe|subpoena\w*",
    r"raid(?:s|ed)?",
    r"under (?:\w+ )?(?:scrutiny|fire|inquiry)",
    r"(?:faced?|faces|facing|drew|drawn) (?:\w+ )?scrutiny",
    r"indict\w+|convict(?:ed|ions?)|arrest(?:s|ed)?|prosecut\w+|guilty|sentenced|jailed|prison",
    r"charged with|(?:criminal|federal|faces|facing) charges|criminal|crimes?|felon(?:y|ies)",
    r"accus\w+|alleg\w+|violat\w+|infring\w+|illegal\w*|unlawful\w*|non-?complian\w+|antitrust",
    r"(?:broke|broken|breaking) (?:\w+ ){0,2}(?:laws?|rules)|cited (?:\w+ ){0,3}for",
    r"warning letters?",
    r"revo(?:ked|cation)|suspended|suspension of|barred|debarred|banned|blacklisted|delisted",
    r"disciplin(?:ed|ary)|reprimand\w*|censured|unlicen[sc]ed|uninsured|unpermitted|stripped of",
    r"(?:lost|without|lacks?|surrendered) (?:\w+ ){0,3}(?:licen[sc]e|permit|accreditation"
    r"|certification)s?",
    r"(?:not|\w+n['’]t|no longer) (?:\w+ )?(?:licen[sc]ed|accredited|insured)",
    r"(?:licen[sc]e|accreditation|certification)s? (?:\w+ ){0,2}(?:expired|lapsed|pulled"
    r"|cancell?ed)",
    # Conduct
    r"fraud\w*|defraud\w*|scam\w*|ponzi|pyramid scheme|swindl\w+|cheat(?:s|ed|ing)",
    r"rip(?:ped|s)?[- ]?offs?",
    r"decept\w+|deceiv\w+|misle(?:d|ad\w*)|misrepresent\w*|falsif\w+|forged|forgery|lied",
    r"dishonest\w*",
    r"false (?:advertising|claims|statements|promises)|bait[- ]and[- ]switch|predatory|unethical",
    r"high[- ]pressure (?:sales|tactics)|(?:hidden|undisclosed|junk) (?:fees|charges|costs)",
    r"overcharg\w+",
    r"overbill\w+|price[- ](?:fixing|gouging)|brib\w+|kickbacks?|corrupt\w*|embezzl\w+",
    r"launder(?:ed|ing)",
    r"stole|stolen|theft|tax evasion|evad(?:ed|ing)|cover(?:ed)?[- ]up|conceal(?:ed|ing)",
    r"whistle-?blow\w+",
    r"misconduct|malpractice|negligen\w+|wrongdoing|wrongful\w*|harass\w+|discriminat\w+|abus\w+",
    r"retaliat\w+|underpa(?:id|y\w*)|unpaid|(?:child|forced) labou?r|fake reviews|counterfeit\w*",
    r"(?:fail(?:s|ed|ing|ure)?|refus(?:es|ed|ing)) to",
    r"failed (?:\w+ ){0,3}(?:inspection|audit|test)s?",
    r"scandals?|controvers\w+|complain(?:ts?|ed|ing)|boycott\w*|backlash|critici[sz]ed",
    r"(?:negative|poor|bad|one-star|1-star) (?:\w+ )?(?:reviews?|ratings?)|(?-i:[DF]) rating",
    r"rated (?-i:[DF])",
    r"shoddy|substandard|(?:abandon\w+|unfinished) (?:\w+ )?(?:jobs|projects|work|customers)",
    r"(?:not|never|\w+n['’]t) (?:\w+ )?(?:pa(?:y|id)|finish\w*|complet(?:e|ed)"
    r"|deliver(?:ed)?(?! to)|refund\w*|hono(?:u)?r\w*|compl(?:y|ied))",
    r"inquiry into|subject of (?:\w+ ){0,3}inquiry|owe[sd]|back (?:taxes|wages)|arrears|let go of",
    r"walked off",
    # The commonest words in Spanish, Portuguese, French, German, Chinese and Japanese
    r"demandad[ao]s?|multad[ao]s?|estafa\w*|quiebra|processad[ao]s?|falência|poursuivie?s?",
    r"condamn\w+",
    r"escroquerie|faillite|verklagt|betrug\w*|bußgeld\w*|insolvenz\w*",
    r"\w*(?:诉讼|訴訟|起诉|欺诈|詐欺|罚款|罰金|破产|破産|召回|リコール)\w*",
    # Products, safety and data
    r"recall(?:s|ed|ing)?|defect(?:s|ive)?|faulty|malfunction\w*|unsafe|dangerous|hazard\w*|toxic",
    r"contaminat\w+|pollut(?:ed|ing|er)|spill(?:s|ed)?|dump(?:ed|ing)|poison\w*|outbreaks?",
    r"sickened",
    r"salmonella|listeria|e\. ?coli|injur\w+|killed|died|deaths?|fatal\w*|explo(?:ded|sions?)",
    r"(?:caught|catch\w*|caused|causing|started|sparked) (?:\w+ ){0,2}fires?|fire risks?",
    r"breach\w*|hack(?:ed|ers?)|ransomware|cyber-? ?attacks?|leaked|data leaks?|outages?",
    r"(?:exposed|compromised) (?:\w+ ){0,3}(?:data|records|information|accounts|passwords)",
    r"(?:data|records|information|accounts|passwords) (?:\w+ ){0,2}(?:exposed|compromised)",
    # Money and survival
    r"bankrupt\w*|chapter (?:7|11|13)|insolven\w+|liquidat\w+|receivership",
    r"(?:into|entered) administration",
    r"default(?:ed|ing)|foreclos\w+|liens?|lay-?offs?|la(?:id|ying|ys) off|redundanc(?:y|ies)",
    r"furlough\w*",
    r"job cuts|(?:cuts?|cutting|eliminated|slashed) (?:[\w,%]+ ){0,3}(?:jobs|staff|workforce)",
    r"ousted",
    r"out of business|(?:went|gone) (?:under|bust)|shut(?:s|ting)? down|shuttered|collapsed",
    r"defunct",
    r"ceased (?:\w+ )?(?:operat\w+|trading)|closed (?:down|permanently|its doors|for good)",
    r"permanently closed",
    r"no longer (?:in business|operating|trading)|financial (?:trouble|distress|difficult\w+)s?",
)
_HARMLESS = any_of(
    r"(?:fraud|theft|scam|breach|abuse|injury|hazard|outage)[- ](?:protection|prevention"
    r"|detection|monitoring|insurance|alerts?)",
    r"anti-\w+|personal[- ]injury|criminal defen[sc]e|non-toxic",
    r"(?:protects?|protection|guards?|insures?|warrant\w+|covers?"
    r"|prevents?) (?:\w+ ){0,2}(?:defects|fraud|theft|outages)",
    r"(?:during|in) (?:an? )?(?:power |grid )?outages?",
    r"(?:no|without|zero) (?:any )?hidden \w+",
)

_COVER = any_of(r"warrant\w+|coverage|guarantee\w*|protection")


@lru_cache(maxsize=64)
def first_harm(text: str) -> int | None:
    """Where the first word of harm begins. Every trait asks, and the search is the slow part."""
    text = _HARMLESS.sub(lambda found: " " * len(found[0]), text)
    if _COVER.search(text):
        text = re.sub(r"(?i)\bdefects\b", " " * len("defects"), text)
    found = _HARM.search(text)
    return found.start() if found else None


def names_harm(text: str) -> bool:
    """It speaks of something harmful, whether to assert it or to deny it."""
    return first_harm(text) is not None
