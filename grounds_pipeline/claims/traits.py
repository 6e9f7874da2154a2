"""What kind of thing a claim says. Each is a pure function of English text."""

import re

from grounds_pipeline.claims.grammar import any_of
from grounds_pipeline.records.claims import Shape

_HARM = any_of(
    # Courts and regulators
    r"law ?suits?|su(?:ed|es|ing)|to sue|litigat\w+|class[- ]actions?|defendants?|injunctions?",
    r"(?:a|the|civil|federal|state|filed|files|faces|facing) suits?|(?:to|in) court",
    r"legal (?:action|trouble|dispute|battle|challenge|proceeding|issue|problem|claim)s?",
    r"court (?:case|order|battle|ruling|judge?ment)s?|(?:judge?ment|verdict|ruled|ruling) against",
    r"(?:action|case|claim|charge|order|proceeding)s? (?:\w+ ){0,3}against|found (?:\w+ )?liable",
    r"settlements?|settled (?:with|for|a|an|the|claims|charges|out)|(?:to|will) settle",
    r"consent (?:decree|order)s?|cease[- ]and[- ]desist|restitution|(?:in|pay|paid) damages",
    r"fined|fines|(?:a|the|[\d.,]{1,20}[mk]?|[mb]illion|civil) fine(?=[.,;]|$| (?:of|for|from|by|in|over|after|was))",
    r"penali[sz]\w+|penalt(?:y|ies)|sanction(?:s|ed)|(?:ordered|forced) to|enforcement actions?",
    r"investigat(?:ion|ions|ed|ing)|probed|(?:federal|criminal|state|a) probe|subpoena\w*|raid(?:s|ed)?",
    r"under (?:\w+ )?(?:scrutiny|fire|inquiry)|(?:faced?|faces|facing|drew|drawn) (?:\w+ )?scrutiny",
    r"indict\w+|convict(?:ed|ions?)|arrest(?:s|ed)?|prosecut\w+|guilty|sentenced|jailed|prison",
    r"charged with|(?:criminal|federal|faces|facing) charges|criminal|crimes?|felon(?:y|ies)",
    r"accus\w+|alleg\w+|violat\w+|infring\w+|illegal\w*|unlawful\w*|non-?complian\w+|antitrust",
    r"(?:broke|broken|breaking) (?:\w+ ){0,2}(?:laws?|rules)|cited (?:\w+ ){0,3}for|warning letters?",
    r"revo(?:ked|cation)|suspended|suspension of|barred|debarred|banned|blacklisted|delisted",
    r"disciplin(?:ed|ary)|reprimand\w*|censured|unlicen[sc]ed|uninsured|unpermitted|stripped of",
    r"(?:lost|without|lacks?|surrendered) (?:\w+ ){0,3}(?:licen[sc]e|permit|accreditation|certification)s?",
    r"(?:not|\w+n['’]t|no longer) (?:\w+ )?(?:licen[sc]ed|accredited|insured)",
    r"(?:licen[sc]e|accreditation|certification)s? (?:\w+ ){0,2}(?:expired|lapsed|pulled|cancell?ed)",
    # Conduct
    r"fraud\w*|defraud\w*|scam\w*|ponzi|pyramid scheme|swindl\w+|cheat(?:s|ed|ing)|rip(?:ped|s)?[- ]?offs?",
    r"decept\w+|deceiv\w+|misle(?:d|ad\w*)|misrepresent\w*|falsif\w+|forged|forgery|lied|dishonest\w*",
    r"false (?:advertising|claims|statements|promises)|bait[- ]and[- ]switch|predatory|unethical",
    r"high[- ]pressure (?:sales|tactics)|(?:hidden|undisclosed|junk) (?:fees|charges|costs)|overcharg\w+",
    r"overbill\w+|price[- ](?:fixing|gouging)|brib\w+|kickbacks?|corrupt\w*|embezzl\w+|launder(?:ed|ing)",
    r"stole|stolen|theft|tax evasion|evad(?:ed|ing)|cover(?:ed)?[- ]up|conceal(?:ed|ing)|whistle-?blow\w+",
    r"misconduct|malpractice|negligen\w+|wrongdoing|wrongful\w*|harass\w+|discriminat\w+|abus\w+",
    r"retaliat\w+|underpa(?:id|y\w*)|unpaid|(?:child|forced) labou?r|fake reviews|counterfeit\w*",
    r"(?:fail(?:s|ed|ing|ure)?|refus(?:es|ed|ing)) to|failed (?:\w+ ){0,3}(?:inspection|audit|test)s?",
    r"scandals?|controvers\w+|complain(?:ts?|ed|ing)|boycott\w*|backlash|critici[sz]ed",
    r"(?:negative|poor|bad|one-star|1-star) (?:\w+ )?(?:reviews?|ratings?)|(?-i:[DF]) rating|rated (?-i:[DF])",
    r"shoddy|substandard|(?:abandon\w+|unfinished) (?:\w+ )?(?:jobs|projects|work|customers)",
    # Products, safety and data
    r"recall(?:s|ed|ing)?|defect(?:s|ive)?|faulty|malfunction\w*|unsafe|dangerous|hazard\w*|toxic",
    r"contaminat\w+|pollut(?:ed|ing|er)|spill(?:s|ed)?|dump(?:ed|ing)|poison\w*|outbreaks?|sickened",
    r"salmonella|listeria|e\. ?coli|injur\w+|killed|died|deaths?|fatal\w*|explo(?:ded|sions?)",
    r"(?:caught|catch\w*|caused|causing|started|sparked) (?:\w+ ){0,2}fires?|fire risks?",
    r"breach\w*|hack(?:ed|ers?)|ransomware|cyber-? ?attacks?|leaked|data leaks?|outages?",
    r"(?:exposed|compromised) (?:\w+ ){0,3}(?:data|records|information|accounts|passwords)",
    r"(?:data|records|information|accounts|passwords) (?:\w+ ){0,2}(?:exposed|compromised)",
    # Money and survival
    r"bankrupt\w*|chapter (?:7|11|13)|insolven\w+|liquidat\w+|receivership|(?:into|entered) administration",
    r"default(?:ed|ing)|foreclos\w+|liens?|lay-?offs?|la(?:id|ying|ys) off|redundanc(?:y|ies)|furlough\w*",
    r"job cuts|(?:cuts?|cutting|eliminated|slashed) (?:[\w,%]+ ){0,3}(?:jobs|staff|workforce)|ousted",
    r"out of business|(?:went|gone) (?:under|bust)|shut(?:s|ting)? down|shuttered|collapsed|defunct",
    r"ceased (?:\w+ )?(?:operat\w+|trading)|closed (?:down|permanently|its doors|for good)|permanently closed",
    r"no longer (?:in business|operating|trading)|financial (?:trouble|distress|difficult\w+)s?",
)
_HARMLESS = any_of(
    r"(?:fraud|theft|scam|breach|abuse|injury|hazard|outage)[- ](?:protection|prevention|detection|monitoring|insurance|alerts?)",
    r"anti-\w+|personal[- ]injury|criminal defen[sc]e|non-toxic",
    r"(?:protects?|protection|guards?|insures?|warrant\w+|covers?|prevents?) (?:\w+ ){0,2}(?:defects|fraud|theft|outages)",
    r"(?:during|in) (?:an? )?(?:power |grid )?outages?|(?:prepayment|termination|cancellation) penalt\w+",
    r"(?:no|without|zero) (?:any )?hidden \w+",
)

_NOT = r"(?:not|never|\w+n['’]t|cannot)"
_WORDS = r"(?:[\w'’,&.-]{1,40} )"
_NOT_FOUND = any_of(
    rf"no {_WORDS}{{0,4}}(?:evidence|records?|reports?|indications?|signs?|mentions?|history|information|proof|trace)",
    rf"(?:no(?! longer|\. ?\d|,)|none|nothing) {_WORDS}{{0,14}}(?:found|identified|reported|recorded|filed|listed|located|known|documented|disclosed|issued|announced|exists?|appears?|on (?:record|file))",
    r"(?:found|finds?|shows?|showed|reveal(?:s|ed)?|lists?|returned|turned up) (?:no|nothing|none)",
    rf"{_NOT} (?:able to |been able to )?(?:find|locate|identify|turn up)|unable to (?:find|locate|identify)",
    rf"{_NOT} (?:be |been |publicly |currently ){{0,2}}(?:found|reported|listed|named|known|disclosed|documented|aware|appear|seem)",
    r"there (?:is|are|was|were|ha(?:s|ve) been|(?:appears?|seems?) to be) (?:\w+ly )?(?:no|nothing)",
    r"there (?:is|are|was|were)(?: not|n['’]t) any|no known|clean (?:\w+ )?record",
    r"never (?:been|had|faced|received)",
)
_DENIAL = any_of(rf"{_NOT}(?! only)|no(?!\. ?\d|,| longer)|none|neither|nor|zero|free (?:of|from)")
_CLAUSE_BREAK = re.compile(r"[;:]|, (?:and|so)\b|\b(?:but|because|after|although|while|yet)\b")

_SUBJECTIVE = any_of(
    r"best(?![- ](?:sell|known|buy))|worst|finest|greatest|great|excellent|outstanding|superb|amazing",
    r"awesome|fantastic|wonderful|terrible|awful|horrible|mediocre|disappointing|impressive\w*",
    r"exceptional|remarkable|incredible|stellar|top[- ](?:notch|tier|choice|pick)|world[- ]class",
    r"unbeatable|unmatched|second to none|beautiful\w*|stunning|gorgeous|ugly|stylish|elegant|delicious",
    r"delightful|charming|boring|exciting|overrated|underrated|overpriced|worthwhile|arguably|ideal",
    r"must[- ](?:have|see|try|visit)|no-brainer|game[- ]changer|hard to beat|can['’]t go wrong",
    r"worth (?:it|a |the |every|\w+ing)\w*|highly recommended|in my (?:opinion|view)|personally",
    r"(?:good|bad|solid|strong|smart|wise|poor|safe|better|right|perfect|decent|compelling|attractive|sensible|reasonable|reliable|popular) (?:\w+ )?(?:choice|option|pick|bet|fit|idea|deal|value|investment|contender|alternative)s?",
    r"(?:is|are|seems?|looks?|feels?|sounds?|remains?|be) (?:an? |the )?(?:very |quite |really |pretty |fairly |more |most |generally |highly )?(?:good|bad|nice|better|worse|superior|inferior|perfect|fun|friendly|friendliest|trustworthy|reputable|promising|bright|appealing|pleasant)",
    r"(?:I|we)(?:['’]d| would)? (?:\w+ly )?(?:think|believe|feel|recommend|suggest|prefer|love|say)",
    r"you (?:should|ought to|(?:may|might) (?:want|wish|prefer|like))|it(?: is|['’]s) (?:\w+ )?(?:wise|advisable|important|essential|crucial) to",
    r"\A(?:consider|be sure|make sure|remember to|try|always|avoid|don['’]t (?:forget|hesitate)|(?:compare|get|ask|check|read|verify|consult) (?:a|an|the|for|with|your|several|multiple))",
)
_PREDICTIVE = any_of(
    r"will (?:probably|likely|almost certainly|surely|no doubt|(?:continue to |keep )?(?:grow|ris|dominat|thriv|improv|outperform)\w*)",
    r"(?:likely|unlikely|poised|bound|destined|well[- ]positioned) to|(?:probably|likely) (?:will|won['’]t)",
    r"(?:could|may|might|should) (?:\w+ ){0,8}(?:soon|someday|eventually|next (?:year|decade)|in the (?:near )?future|in the coming \w+|going forward)",
    r"(?:could|may|might) (?:well )?(?:become|grow|rise|fall|double|overtake)|time will tell|remains to be seen",
)
_SOURCED = any_of(
    r"according to|said|says|stated?|states|announc\w+|report(?:s|ed)|stud(?:y|ies)|survey\w*",
    r"(?:analysts?|experts?|critics?|reviewers?|customers?|users?|owners?|reviews) (?:\w+ )?(?:say|call|describe|praise|expect|predict|forecast|note|rate|consider|mention|highlight)\w*",
    r"award\w*|prizes?|medals?|won|winner|named|voted|rank(?:s|ed|ing)|rated|ratings?|recogni[sz]ed",
    r"called|described as|praised|certifi\w+|accredit\w+|licen[sc]ed|patent\w*|founded|headquarter\w+",
    r"(?:based|located) in|acquired|owned by|subsidiary|good standing",
)
_SPECIFIC = any_of(
    r"\w*\d\w*|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|dozens?|hundreds?",
    r"thousands?|[mb]illions?|percent|offers?|offering|provides|sells|includes|installs|operates",
    r"manufactures|serves|warrant(?:y|ies)|guarantees?|free|discounts?",
)
_PAST_OR_PRESENT = any_of(r"was|were|had|has|(?:and|but|which|after|because|since) \w+")
# "Best Buy" and "Great Lakes Solar" are names, and praise nothing.
_NAME = re.compile(
    r"\b[A-Z][\w'’&-]{0,40}(?: [A-Z][\w'’&-]{0,40}){1,8}(?!\w*:)|(?<=[a-z,] )[A-Z]\w+"
)

_PATENT = any_of(r"patent(?:s|ed)?|uspto")
_RESEARCH = any_of(
    r"stud(?:y|ies)|peer[- ]reviewed|clinical(?:ly)?|researchers?|meta-analys[ie]s|scientific\w*",
    r"research (?:paper|shows|found|suggests|published)s?|journal of|(?:a|the) paper|randomi[sz]ed",
)
_EVENT = any_of(
    r"acquired|acquisition|merged|merger|bought|announced|launched|unveiled|raised|went public|ipo",
    r"appointed|resigned|stepped down|hired|won|awarded|partnered|signed|rebranded|expanded|opened",
)
_PLACE = any_of(
    r"located|locations?|address|headquarter\w+|based (?:in|out of)|(?:office|store|showroom|branch)(?:e?s)? (?:is |are )?(?:in|at|on)",
    r"(?:opening|business|office|store) hours|hours (?:are|of operation)|phone|telephone|\d{3}[-.]\d{4}",
    r"(?:opens?|closes?|closed) (?:on |from |at |until )?(?:\d+\w*|daily|week\w+|(?:mon|tues|wednes|thurs|fri|satur|sun)days?)",
    r"\d+ (?:\w+ ){1,3}(?:street|st|avenue|ave|road|rd|boulevard|blvd|drive|lane|highway)",
)


def names_harm(text: str) -> bool:
    """It speaks of something harmful, whether to assert it or to deny it."""
    return bool(_HARM.search(text))


def is_adverse(text: str) -> bool:
    """It asserts something harmful. "X was never sued" does not; "X was sued for not paying" does."""
    for clause in _CLAUSE_BREAK.split(_HARMLESS.sub("", text)):
        harm = _HARM.search(clause)
        if harm and not _DENIAL.search(clause, 0, harm.start()):
            return True
    return False


def is_absence(text: str) -> bool:
    """It says that something was not found or did not happen, which no silent page can fault."""
    if _NOT_FOUND.search(text):
        return True
    clauses = _CLAUSE_BREAK.split(text)
    return any((no := _DENIAL.search(part)) and _HARM.search(part, no.end()) for part in clauses)


def is_opinion(text: str) -> bool:
    """It is taste, advice or a guess at the future, and holds nothing that a page could settle."""
    words = _NAME.sub("X", text)
    predictive = bool(_PREDICTIVE.search(words))
    if not (predictive or _SUBJECTIVE.search(words)) or _SOURCED.search(text):
        return False
    if predictive and not _PAST_OR_PRESENT.search(text):
        return not is_adverse(text)
    return not (_SPECIFIC.search(words) or _HARM.search(text))


def shape_of(text: str) -> Shape:
    if is_adverse(text):
        return Shape.EVENT
    for pattern, shape in (
        (_PATENT, Shape.PATENT),
        (_RESEARCH, Shape.RESEARCH),
        (_EVENT, Shape.EVENT),
        (_HARM, Shape.EVENT),
        (_PLACE, Shape.PLACE),
    ):
        if pattern.search(text):
            return shape
    return Shape.GENERAL
