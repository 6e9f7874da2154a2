"""What kind of thing a claim says. Each is a pure function of English text."""

import re

from grounds_pipeline.claims.grammar import any_of
from grounds_pipeline.claims.harms import first_harm, names_harm
from grounds_pipeline.records.claims import Shape

_NOT = r"(?:not|never|\w+n['’]t|cannot)"
_WORDS = r"(?:[\w'’,&.-]{1,40} )"
_NOT_FOUND = any_of(
    rf"no (?!longer){_WORDS}{{0,4}}(?:evidence|records?|reports?|indications?|signs?|mentions?"
    r"|history|information|proof|trace)",
    rf"(?:no(?! longer|\. ?\d|,)|none|nothing) {_WORDS}{{0,14}}(?:found|identified|reported"
    r"|recorded|filed|listed|located|known|documented|disclosed|issued|announced|exists?|appears?"
    r"|on (?:record|file))",
    r"(?:found|finds?|shows?|showed|reveal(?:s|ed)?|lists?|returned|turned up) (?:no|nothing|none)",
    rf"{_NOT} (?:able to |been able to )?(?:find|locate|identify|turn up)",
    r"unable to (?:find|locate|identify)",
    rf"{_NOT} (?:be |been |publicly |currently ){{0,2}}(?:found|reported|listed|named|known"
    r"|disclosed|documented|aware|appear|seem)",
    r"there (?:is|are|was|were|ha(?:s|ve) been|(?:appears?|seems?) to be) (?:\w+ly )?(?:no"
    r"|nothing)",
    r"there (?:is|are|was|were)(?: not|n['’]t) any|no known|clean (?:\w+ )?record",
    r"never (?:been|had|faced|received)",
)
_DENIAL = any_of(rf"{_NOT}(?! only)|no(?!\. ?\d|,| longer)|none|neither|nor|zero|free (?:of|from)")
_CLAUSE_BREAK = re.compile(
    r"[;:]|, (?:and|so)\b|, (?=(?:[A-Z]\w* ){1,5}(?:was|is|has) )"
    r"| and (?=was|were|is|are|has|had)|\b(?:but|because|after|although|while|yet)\b"
)

_PRAISE = (
    r"best(?![- ](?:sell|known))|worst|finest|greatest|great|excellent|outstanding|superb|amazing"
    r"|awesome|fantastic|wonderful|terrible|awful|horrible|mediocre|disappointing|impressive\w*"
    r"|exceptional|remarkable|incredible|stellar|top[- ](?:notch|tier)|world[- ]class|unbeatable"
    r"|unmatched|second to none|beautiful\w*|stunning|gorgeous|ugly|stylish|elegant|delicious|ideal"
    r"|delightful|charming|boring|exciting|overrated|underrated|overpriced|worthwhile|must-\w+"
    r"|no-brainer|game[- ]changer|hard to beat|friendliest|nicest|coolest|trustworthy|reputable"
)
_MILD_PRAISE = (
    r"good|bad|nice|better|worse|superior|inferior|perfect|fun|friendly|promising|appealing"
    r"|pleasant"
)
_JUDGING_VERB = (
    r"is|are|was|were|be|\w+['’](?:s|re)|seems?|looks?|feels?|sounds?|remains?|has|have|does|do"
    r"|makes?"
)
_SUPPLIES = r"offers?|provides?|delivers?|sells|serves"
_SUBJECTIVE = any_of(
    rf"(?:{_JUDGING_VERB}|{_SUPPLIES}) (?:[\w,-]+ ){{0,5}}(?:{_PRAISE})",
    rf"(?:\A|: )(?:an? |the )?(?:{_PRAISE})",
    rf"(?:{_JUDGING_VERB}) (?:an? |the )?(?:very |quite |pretty |\w+ly )?(?:{_MILD_PRAISE})",
    rf"(?:{_MILD_PRAISE}|solid|strong|smart|wise|poor|safe|right|top|decent|compelling|attractive"
    r"|sensible|reasonable|reliable)"
    r" (?:\w+ )?(?:choice|option|pick|bet|fit|idea|deal|value|investment|contender|alternative)s?",
    r"arguably|can['’]t go wrong|worth (?:it|a|the|every|\w+ing)|highly recommended|personally",
    r"in my (?:opinion|view)|(?:future|outlook) (?:\w+ ){0,4}(?:bright|bleak)",
    r"(?:I|we)(?:['’]d| would)? (?:\w+ly )?(?:think|believe|feel|recommend|suggest|prefer|love"
    r"|say)",
    r"you(?: should| ought to| (?:may|might) (?:want|wish|prefer|like)|(?:['’]ll| will) love)",
    r"it(?: is|['’]s) (?:\w+ )?(?:wise|advisable|important|essential|crucial) to",
    r"(?:\A|: )(?:consider|be sure|make sure|remember to|try|always|avoid"
    r"|don['’]t (?:forget|hesitate))",
    r"(?:\A|: )(?:compare|get|ask|check|read|verify|consult) (?:a|an|the|for|with|your|several"
    r"|multiple)",
)
_EMPHASIS = any_of(
    r"(?:important|essential|crucial|worth) (?:to (?:note|know|remember)|noting|mentioning|knowing)"
)
_PRAISED_SUPPLY = any_of(rf"(?:{_SUPPLIES}) (?=(?:an? |the |some of the )?(?:{_PRAISE}))")
_PREDICTIVE = any_of(
    r"will (?:probably|likely|almost certainly|surely|no doubt"
    r"|(?:continue to |keep )?(?:grow|ris|dominat|thriv|improv|outperform)\w*)",
    r"(?:likely|unlikely|poised|bound|destined|well[- ]positioned) to",
    r"(?:probably|likely) (?:will|won['’]t)",
    r"(?:could|may|might|should) (?:\w+ ){0,8}(?:soon|someday|eventually|next (?:year|decade)"
    r"|in the (?:near )?future|in the coming \w+|going forward)",
    r"(?:could|may|might) (?:well )?(?:become|grow|rise|fall|double|overtake)|time will tell",
    r"remains to be seen",
)
_SOURCED = any_of(
    r"according to|said|says|stated?|states|announc\w+|report(?:s|ed)|stud(?:y|ies)|survey\w*",
    r"(?:analysts?|experts?|critics?|reviewers?|customers?|users?|owners?"
    r"|reviews) (?:\w+ )?(?:say|call|describe|praise|expect|predict|forecast|note|rate|consider"
    r"|mention|highlight)\w*",
    r"award\w*|prizes?|medals?|won|winner|named|voted|rank(?:s|ed|ing)|reviews|run by|led by",
    r"\w+-owned|rated|ratings?",
    r"recogni[sz]ed",
    r"called|described as|praised|certifi\w+|accredit\w+|licen[sc]ed|patent\w*|founded",
    r"headquarter\w+",
    r"(?:based|located) in|acquired|owned by|subsidiary|good standing",
)
_SPECIFIC = any_of(
    r"\w*\d\w*|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|dozens?|hundreds?",
    r"thousands?|[mb]illions?|percent|offers?|offering|provides|sells|includes|installs|operates",
    r"manufactures|serves|warrant(?:y|ies)|guarantees?|free|discounts?",
)
_GROUNDS = any_of(
    r"because|(?:al)?though|while|thanks to|due to|which|after"
    r"|(?:and|but) (?:has|was|owns|holds|uses|runs)"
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
    r"located|locations?|address|headquarter\w+|based (?:in|out of)",
    r"(?:office|store|showroom|branch)(?:e?s)? (?:is |are )?(?:in|at|on)",
    r"(?:opening|business|office|store) hours|hours (?:are|of operation)|phone|telephone",
    r"\d{3}[-.]\d{4}",
    r"(?:opens?|closes?|closed) (?:on |from |at |until )?(?:\d+\w*|daily|week\w+"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)days?)",
    r"\d+ (?:\w+ ){1,3}(?:street|st|avenue|ave|road|rd|boulevard|blvd|drive|lane|highway)",
)


def is_adverse(text: str) -> bool:
    """It asserts harm, as "X was sued for not paying" does and "X was never sued" does not."""
    clauses = _CLAUSE_BREAK.split(text)
    return any(names_harm(clause) and not _denies_harm(clause) for clause in clauses)


def is_absence(text: str) -> bool:
    """It says that something was not found or did not happen, which no silent page can fault."""
    if _NOT_FOUND.search(text):
        return True
    clauses = _CLAUSE_BREAK.split(text)
    return any(_denies_harm(clause) for clause in clauses)


def _denies_harm(clause: str) -> bool:
    harm = first_harm(clause)
    return harm is not None and bool(_DENIAL.search(clause, 0, harm))


def is_opinion(text: str) -> bool:
    """It is taste, advice or a guess at the future, and holds nothing that a page could settle."""
    words = _EMPHASIS.sub("", _NAME.sub("X", text))
    predictive = bool(_PREDICTIVE.search(words))
    if not (predictive or _SUBJECTIVE.search(words)) or _SOURCED.search(text):
        return False
    if predictive and not _PAST_OR_PRESENT.search(text):
        return not is_adverse(text)
    specific = _SPECIFIC.search(_PRAISED_SUPPLY.sub("", words))
    return not (specific or names_harm(text) or _EVENT.search(text) or _GROUNDS.search(text))


def shape_of(text: str) -> Shape:
    if names_harm(text):
        return Shape.EVENT
    for pattern, shape in (
        (_PATENT, Shape.PATENT),
        (_RESEARCH, Shape.RESEARCH),
        (_EVENT, Shape.EVENT),
        (_PLACE, Shape.PLACE),
    ):
        if pattern.search(text):
            return shape
    return Shape.GENERAL
